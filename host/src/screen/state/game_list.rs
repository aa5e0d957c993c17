//! The list of games.

use crate::play::library::Entry;

#[derive(Default)]
pub struct GameList {
    pub entries: Vec<Entry>,
    pub current: usize,
    /// Why the last one could not be opened.
    pub error: Option<String>,
    /// Whether they are those that the command named, so that Enter reviews any of them.
    pub is_given: bool,
    pub has_opened_review: bool,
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
