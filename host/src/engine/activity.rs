//! What a search is at, for another thread to show while a depth takes long.

use std::sync::{Arc, Mutex, PoisonError};

use cellchess_rules::Move;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    /// The depth that is being searched.
    pub depth: u8,
    /// The root's move and its place from 1, if the host makes the root's moves.
    pub current: Option<(Move, usize)>,
    /// As of the last report.
    pub nodes: u64,
    pub hash_permille: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch(Arc<Mutex<Activity>>);

impl Watch {
    pub fn get(&self) -> Activity {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, change: impl FnOnce(&mut Activity)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
