//! What the searches share. Every word is atomic, so they may run on threads; a lost update is
//! harmless.

mod counters;
mod history;
mod transpositions;

use cellchess_protocol::Size;
use std::sync::atomic::{AtomicI32, AtomicU16, Ordering::Relaxed};

use cellchess_protocol::search::BUSY_BITS;

pub(super) use history::{Corrections, Histories, Play};
pub(super) use transpositions::{Bound, Entry, Transpositions};

pub(super) struct Memory {
    pub table: Transpositions,
    pub histories: Histories,
    pub corrections: Corrections,
    /// The moves that some search is inside, each as a tag that is never 0.
    busy: Box<[AtomicU16]>,
    /// The score of the last job that was left to choose its window.
    pub root_score: AtomicI32,
}

impl Memory {
    pub fn new(size: Size, table_bits: u16) -> Self {
        Self {
            table: Transpositions::new(table_bits),
            histories: Histories::new(size),
            corrections: Corrections::new(size),
            busy: bytemuck::zeroed_slice_box(1 << BUSY_BITS),
            root_score: 0.into(),
        }
    }

    pub fn forget(&self, word: u16) {
        self.table.forget(word);
        self.histories.forget();
        self.corrections.forget();
        self.root_score.store(0, Relaxed);
    }

    /// Marks the move of this `key` as busy until the mark is dropped. None if it is busy already.
    pub fn mark(&self, key: u64) -> Option<BusyMark<'_>> {
        let (slot, tag) = (
            &self.busy[key as usize % self.busy.len()],
            (key >> BUSY_BITS) as u16 | 1,
        );
        (slot.swap(tag, Relaxed) != tag).then(|| BusyMark { slot, tag })
    }
}

pub(super) struct BusyMark<'a> {
    slot: &'a AtomicU16,
    tag: u16,
}

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        if self.slot.load(Relaxed) == self.tag {
            self.slot.store(0, Relaxed);
        }
    }
}
