//! The list of games, from which one is resumed or reviewed.

use crate::play::library::{self, Entry};
use crate::screen::state::game_list::GameList;
use crate::screen::state::{Page, Screen};
use cellchess_rules::Game;
use ratatui::crossterm::event::KeyCode;

const PAGE_ROWS: isize = 15;

impl Screen<'_> {
    pub fn list_games(&mut self) {
        self.session.save_on_leaving();
        if !(self.games.is_given && self.games.has_opened_review) {
            self.games = GameList {
                entries: library::kept_games(),
                ..GameList::default()
            };
        }
        self.page = Page::Games;
    }

    pub fn on_list_key(&mut self, key: KeyCode) {
        let list = &mut self.games;
        let is_resumed = list
            .entries
            .get(list.current)
            .is_some_and(|it| !it.is_finished() && !list.is_given);
        match key {
            KeyCode::Up => list.step(-1),
            KeyCode::Down => list.step(1),
            KeyCode::PageUp => list.step(-PAGE_ROWS),
            KeyCode::PageDown => list.step(PAGE_ROWS),
            KeyCode::Home => list.step(isize::MIN),
            KeyCode::End => list.step(isize::MAX),
            KeyCode::Enter => self.open_listed(is_resumed),
            KeyCode::Char('p' | 'P') => self.open_listed(true),
            KeyCode::Char('v' | 'V') => self.open_listed(false),
            KeyCode::Char('q' | 'Q') => self.has_quit = true,
            KeyCode::Esc | KeyCode::Char('l' | 'L') => self.page = Page::Board,
            _ => {}
        }
    }

    fn open_listed(&mut self, resumes: bool) {
        let Some(entry) = self.games.entries.get(self.games.current).cloned() else {
            return;
        };
        let opened = if resumes && !entry.is_finished() {
            self.resume(&entry)
        } else {
            self.review_listed(&entry)
        };
        self.games.error = opened.err().map(|error| format!("{error:#}"));
    }

    fn review_listed(&mut self, entry: &Entry) -> anyhow::Result<()> {
        let game = if self.games.is_given {
            self.session.position().game().clone()
        } else {
            Game::chess().into()
        };
        let sheet = entry.open(&game)?;
        self.leave_study();
        self.begin_review(&sheet);
        self.games.has_opened_review = true;
        Ok(())
    }

    fn resume(&mut self, entry: &Entry) -> anyhow::Result<()> {
        // It may be the game that is on the board, whose clocks must be in its file first.
        self.session.save_on_leaving();
        let (sheet, slot) = entry.resume()?;
        self.games.has_opened_review = false;
        let is_resumed = self.replace_game(|screen| screen.session.resume_kept(sheet, slot));
        anyhow::ensure!(is_resumed, "{}", self.message);
        self.leave_if_engine_is_needed();
        (self.page, self.message) = (Page::Board, "The game goes on.".into());
        Ok(())
    }
}
