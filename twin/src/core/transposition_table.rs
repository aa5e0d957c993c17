//! What a core remembers from node to node: the transposition table, killers and repetitions.

use cellchess_protocol::policy::HASH_BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u32,
    pub score: i16,
    pub tt_move: u16,
    pub depth: u8,
    /// The true score is at least `score`; else it is at most that.
    pub high: bool,
}

pub(super) struct Memory {
    hash: Box<[Entry; 1 << HASH_BITS]>,
    killers: [[u16; 2]; 128],
    /// By ply; the positions before the root wrap round to the end.
    keys: [u32; 128],
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            hash: Box::new([Entry::default(); 1 << HASH_BITS]),
            killers: [[0; 2]; 128],
            keys: [0; 128],
        }
    }
}

impl Memory {
    pub fn probe(&self, key: u32) -> Option<Entry> {
        let entry = self.hash[slot(key)];
        (entry.key >> HASH_BITS == key >> HASH_BITS).then_some(entry)
    }

    pub fn store(&mut self, entry: Entry) {
        self.hash[slot(entry.key)] = entry;
    }

    pub fn killers(&self, ply: u8) -> [u16; 2] {
        self.killers[level(ply)]
    }

    pub fn add_killer(&mut self, ply: u8, killer: u16) {
        let killers = &mut self.killers[level(ply)];
        if killer != 0 && killer != killers[0] {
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

fn slot(key: u32) -> usize {
    key as usize % (1 << HASH_BITS)
}

fn level(ply: u8) -> usize {
    usize::from(ply % 128)
}
