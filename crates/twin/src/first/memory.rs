//! What a core remembers from node to node: its own transposition table, killers, history and
//! repetitions.

use cellchess_protocol::policy::{HASH_BITS, PRIVATE_TAG_BITS};

use crate::shared_table::TtEntry;

/// The bits of a key that the table in block RAM tells apart.
const KEY_MASK: u64 = (1 << (HASH_BITS + PRIVATE_TAG_BITS)) - 1;

pub(super) struct Memory {
    hash: Box<[Option<(u64, TtEntry)>; 1 << HASH_BITS]>,
    killers: [[u16; 2]; 128],
    /// By piece and square: how well that quiet move has done.
    pub history: [u8; 1024],
    /// By ply; the positions before the root wrap round to the end.
    keys: [u32; 128],
    /// The score of the last job that left its window to the core.
    pub last_score: i32,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            hash: Box::new([None; 1 << HASH_BITS]),
            killers: [[0; 2]; 128],
            history: [0; 1024],
            keys: [0; 128],
            last_score: 0,
        }
    }
}

impl Memory {
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let (stored, entry) = self.hash[slot(key)]?;
        (stored == key & KEY_MASK).then_some(entry)
    }

    pub fn store(&mut self, key: u64, entry: TtEntry) {
        self.hash[slot(key)] = Some((key & KEY_MASK, entry));
    }

    pub fn killers(&self, ply: u8) -> [u16; 2] {
        self.killers[level(ply)]
    }

    pub fn add_killer(&mut self, ply: u8, killer: u16) {
        let killers = &mut self.killers[level(ply)];
        if killer != killers[0] {
            *killers = [killer, killers[0]];
        }
    }

    pub fn set_key(&mut self, ply: u8, key: u32) {
        self.keys[level(ply)] = key;
    }

    pub fn repeats(&self, ply: u8, span: u8) -> bool {
        let earlier = |back: u8| self.keys[level(ply.wrapping_sub(back))];
        [4, 6, 8]
            .into_iter()
            .any(|back| span >= back && earlier(back) == earlier(0))
    }
}

fn slot(key: u64) -> usize {
    key as usize % (1 << HASH_BITS)
}

fn level(ply: u8) -> usize {
    usize::from(ply % 128)
}
