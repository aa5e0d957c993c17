//! The list of games, from which one is resumed or reviewed.

use cellchess_rules::Game;
use ratatui::crossterm::event::KeyCode;

use super::state::{Page, Screen};
use crate::play::library::{self, Entry};

const PAGE_ROWS: isize = 15;

#[derive(Default)]
pub struct GameList {
    pub entries: Vec<Entry>,
    pub current: usize,
    /// Why the last one could not be opened.
    pub error: Option<String>,
    /// Whether they are those that the command named, so that Enter reviews any of them.
    pub is_given: bool,
    has_opened_review: bool,
}

impl GameList {
    pub fn given(entries: Vec<Entry>) -> Self {
        Self {
            entries,
            is_given: true,
            ..Self::default()
        }
    }

    pub fn led_to_review(&mut self) -> bool {
        std::mem::take(&mut self.has_opened_review)
    }

    pub fn step(&mut self, by: isize) {
        self.current = self
            .current
            .saturating_add_signed(by)
            .min(self.entries.len().saturating_sub(1));
        self.error = None;
    }
}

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
        if self.session.needs_engine {
            // The command opens it, and brings the screen back.
            self.clear_board();
            self.has_quit = true;
        }
        (self.page, self.message) = (Page::Board, "The game goes on.".into());
        Ok(())
    }
}
