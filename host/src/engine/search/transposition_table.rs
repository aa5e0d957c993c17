//! The host's transposition table: what each node and job found, and how much work that took.

use cellchess_rules::{Move, Score};

use super::window::Window;

/// What a score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Exact,
    Lower,
}

impl Bound {
    pub fn of(score: Score, window: Window) -> Self {
        match score {
            _ if score <= window.alpha => Self::Upper,
            _ if score >= window.beta => Self::Lower,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct TtEntry {
    pub key: u64,
    pub depth: u8,
    pub score: Score,
    pub bound: Bound,
    pub best: Option<Move>,
    /// Whether `best` is from this search, and not kept from an earlier one.
    pub refutes: bool,
    pub nodes: u32,
}

impl TtEntry {
    /// Whether the score is known to reach `beta`, at this entry's depth.
    pub fn fails_high(&self, window: Window) -> bool {
        self.bound != Bound::Upper && self.score >= window.beta
    }

    /// Whether the score is known not to beat `alpha`, at this entry's depth.
    pub fn fails_low(&self, window: Window) -> bool {
        self.bound != Bound::Lower && self.score <= window.alpha
    }

    /// The likely size of a search to `depth`: each ply about doubles it.
    pub fn nodes_at(&self, depth: u8) -> u64 {
        (u64::from(self.nodes) << depth) >> self.depth
    }
}

/// One entry a slot, always replaced, since a host stores only about a thousand a second.
pub(super) struct TranspositionTable {
    slots: Vec<Option<TtEntry>>,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Self {
        let slots = vec![None; (megabytes << 20) / size_of::<Option<TtEntry>>()];
        Self { slots }
    }

    pub fn clear(&mut self) {
        self.slots.fill(None);
    }

    pub fn get(&self, key: u64) -> Option<TtEntry> {
        self.slots[self.slot(key)].filter(|entry| entry.key == key)
    }

    /// Stores `entry`. If it has no move, the position keeps the one it had.
    pub fn put(&mut self, mut entry: TtEntry) {
        entry.best = entry.best.or(self.get(entry.key).and_then(|old| old.best));
        let slot = self.slot(entry.key);
        self.slots[slot] = Some(entry);
    }

    fn slot(&self, key: u64) -> usize {
        (key % self.slots.len() as u64) as usize
    }
}
