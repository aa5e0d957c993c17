//! The transposition table.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use cellchess_protocol::job::key::KEY_BITS;
use cellchess_protocol::job::layout::MAX_DEPTH;
use cellchess_protocol::search::{KEPT_IF_DEEPER_BY, SALT_STEP};

use crate::array::Move;

/// Where a word has each field.
mod entry {
    use cellchess_protocol::job::layout::Field;
    use cellchess_protocol::search::CHECK_BITS;

    pub const CHECK: Field = Field::first(CHECK_BITS);
    pub const SCORE: Field = CHECK.then(16);
    pub const MOVE: Field = SCORE.then(16);
    pub const DEPTH: Field = MOVE.then(6);
    pub const BOUND: Field = DEPTH.then(2);
}

/// Only a twin can have a larger table than the board's, and this is 1 GiB.
const MOST_BITS: u16 = 27;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// Whether a `score` with this bound tells on which side of `bar` the true score lies.
    #[inline]
    pub fn settles(self, score: i32, bar: i32) -> bool {
        self != if score >= bar {
            Self::Upper
        } else {
            Self::Lower
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// A mate counts from the entry's position.
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub mv: Move,
}

pub struct Transpositions {
    words: Box<[AtomicU64]>,
    salt: AtomicU32,
}

impl Transpositions {
    pub(super) fn new(bits: u16) -> Self {
        Self {
            words: bytemuck::zeroed_slice_box(1 << bits.min(MOST_BITS)),
            salt: 0.into(),
        }
    }

    pub(super) fn forget(&self, word: u16) {
        let salt = self.salt.load(Relaxed).wrapping_add(SALT_STEP);
        self.salt.store(salt ^ u32::from(word), Relaxed);
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let word = u128::from(self.slot(key).load(Relaxed));
        let bound = match entry::BOUND.get(word) {
            1 => Bound::Lower,
            2 => Bound::Upper,
            3 => Bound::Exact,
            _ => return None,
        };
        (entry::CHECK.get(word) == self.check(key)).then(|| Entry {
            score: (entry::SCORE.get(word) as i16).into(),
            bound,
            depth: entry::DEPTH.get(word) as i32,
            mv: Move(entry::MOVE.get(word) as u16),
        })
    }

    /// `old` is what the node's probe found, so that a store need not read the memory again.
    #[inline]
    pub fn store(&self, key: u64, mut new: Entry, old: Option<Entry>) {
        if let Some(old) = old {
            if new.bound != Bound::Exact && old.depth >= new.depth + KEPT_IF_DEEPER_BY {
                return;
            } else if new.mv == Move::NONE {
                new.mv = old.mv;
            }
        }
        let fields = [
            (entry::CHECK, self.check(key)),
            (entry::SCORE, new.score as u32),
            (entry::MOVE, new.mv.0.into()),
            (entry::DEPTH, new.depth.min(MAX_DEPTH.into()) as u32),
            (entry::BOUND, new.bound as u32),
        ];
        let word = (fields.into_iter()).fold(0, |word, (field, value)| field.set(word, value));
        self.slot(key).store(word as u64, Relaxed);
    }

    /// Starts to fetch an entry into the processor's cache. It changes nothing.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.words, key as usize & (self.words.len() - 1));
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.words[key as usize & (self.words.len() - 1)]
    }

    #[inline]
    fn check(&self, key: u64) -> u32 {
        let salt = self.salt.load(Relaxed);
        ((key >> (KEY_BITS - entry::CHECK.width)) as u32 ^ salt) % (1 << entry::CHECK.width)
    }
}
