//! Choosing a new game.

use ratatui::crossterm::event::KeyCode;

use crate::coach::Rating;
use crate::play::NewGame;
use crate::screen::state::dialog::Dialog;
use crate::screen::state::{Page, Screen};

impl Screen<'_> {
    /// At the start of a run, with the choices of the last.
    pub fn open_first_dialog(&mut self) {
        let remembered = NewGame::remembered();
        let mut wanted = remembered.as_ref().cloned().unwrap_or_default();
        // `CELLCHESS_DEVICE` wins.
        let device = NewGame::like(self.session).device;
        if device != NewGame::default().device {
            wanted.device = device;
        }
        self.show_dialog(&wanted, remembered.err());
    }

    pub fn open_dialog(&mut self) {
        let wanted = self.session.choices.clone();
        self.show_dialog(&wanted.unwrap_or_else(|| NewGame::like(self.session)), None);
    }

    fn show_dialog(&mut self, wanted: &NewGame, error: Option<anyhow::Error>) {
        let (rating, error) = match Rating::read() {
            Ok(rating) => (rating, error),
            Err(error) => (Rating::default(), Some(error)),
        };
        let mut dialog = Dialog::new(wanted, &NewGame::like(self.session), &rating);
        if let Some(error) = error {
            dialog.remark = format!("Warning: {error:#}.");
        }
        self.deselect();
        self.page = Page::NewGame(dialog.into());
    }

    pub fn on_dialog_key(&mut self, key: KeyCode) {
        let Page::NewGame(dialog) = &mut self.page else {
            return;
        };
        match key {
            KeyCode::Up | KeyCode::BackTab => dialog.step(-1),
            KeyCode::Down | KeyCode::Tab => dialog.step(1),
            KeyCode::Left => dialog.rows[dialog.current].step(-1),
            KeyCode::Right | KeyCode::Char(' ') => dialog.rows[dialog.current].step(1),
            KeyCode::Enter => {
                let dialog = dialog.clone();
                self.accept(&dialog);
            }
            KeyCode::Esc => self.page = Page::Board,
            KeyCode::Char('l' | 'L') => self.list_games(),
            KeyCode::Char('q' | 'Q') => self.has_quit = true,
            _ => {}
        }
    }

    fn accept(&mut self, dialog: &Dialog) {
        let (choices, is_kept) = (dialog.choices(), self.session.person_has_moved());
        self.page = Page::Board;
        if !self.replace_game(|screen| screen.session.start(choices.clone(), dialog.suggested)) {
            return;
        }
        if let Err(error) = choices.remember() {
            self.message = format!("These choices are not remembered: {error:#}.");
        } else if is_kept && self.session.turn_timer().is_none() {
            self.message = "A new game. L lists the old ones.".into();
        }
        self.leave_if_engine_is_needed();
    }
}
