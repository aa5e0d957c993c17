//! A table of running averages, as every history is.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// Each value lies within ±2^`RANGE_BITS`, and block RAM keeps its highest `STORED_BITS`.
pub(super) struct Counters<const RANGE_BITS: u32, const STORED_BITS: u32>(Box<[AtomicI16]>);

impl<const RANGE_BITS: u32, const STORED_BITS: u32> Counters<RANGE_BITS, STORED_BITS> {
    const DROPPED_BITS: u32 = RANGE_BITS + 1 - STORED_BITS;
    const MOST: i32 = (1 << (STORED_BITS - 1)) - 1;

    /// The `entries` are a power of two, and an index's higher bits are ignored.
    pub fn new(entries: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(entries))
    }

    #[inline]
    pub fn get(&self, index: usize) -> i32 {
        i32::from(self.entry(index).load(Relaxed)) << Self::DROPPED_BITS
    }

    /// Adds `bonus`, less the more the value already leans that way: the history gravity formula.
    #[inline]
    pub fn update(&self, index: usize, bonus: i32) {
        let old = self.get(index);
        let new = old + bonus - ((old * bonus.abs()) >> RANGE_BITS);
        let rounded = (new + (1 << Self::DROPPED_BITS >> 1)) >> Self::DROPPED_BITS;
        self.entry(index)
            .store(rounded.clamp(-Self::MOST, Self::MOST) as i16, Relaxed);
    }

    #[inline]
    fn entry(&self, index: usize) -> &AtomicI16 {
        &self.0[index & (self.0.len() - 1)]
    }

    pub fn forget(&self) {
        self.0.iter().for_each(|value| value.store(0, Relaxed));
    }
}
