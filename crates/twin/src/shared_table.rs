//! The twin of the table that all cores share, with the waits of its SDRAM.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use cellchess_protocol::job::layout::shared_entry::{
    AGE, CHECK, DEPTH, HIGH, INDEX_BITS, MOVE, SCORE,
};
use cellchess_protocol::job::layout::{
    AGE_ADDRESS, FORGET_ADDRESS, SALT_ADDRESS, busy_mark, score_code, score_of,
};
use cellchess_protocol::policy::KEPT_IF_DEEPER_BY;
use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::timing::{Time, Timing};

const SDRAM: SdramTiming = SdramTiming::at(Timing::ULX3S.clock_hz);

/// What a search of one position found.
#[derive(Clone, Copy, Default)]
pub struct TtEntry {
    /// The true score is at least `score`; else it is at most that.
    pub high: bool,
    /// A mate counts its plies from this position.
    pub score: i16,
    pub depth: u8,
    pub tt_move: u16,
}

/// A probe, which has only the depth of its entry, or a store.
#[derive(Clone, Copy)]
pub struct Request {
    pub stores: bool,
    pub key: u64,
    pub entry: TtEntry,
}

#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// The cycles from a request's first until a probe's last, or until a store is known to be taken.
    pub wait: u32,
    pub entry: Option<TtEntry>,
    /// The entry is of this search, and so much deeper that the node must not replace it.
    pub kept: bool,
    /// A search of this node at this depth has begun, and has not ended.
    pub busy: bool,
}

/// What the table holds. A clone is the same memory, for another thread.
#[derive(Clone)]
pub(crate) struct Contents {
    entries: Arc<Box<[AtomicU64]>>,
    marks: Arc<Box<[AtomicU16]>>,
    salt: u32,
    age: u32,
}

impl Contents {
    /// The answer, with the wait of a request that has the memory to itself.
    pub fn serve(&self, request: Request) -> Answer {
        const TO_BE_TAKEN: u32 = 2;
        const MARKED: u16 = 1 << busy_mark::TAG_BITS;
        let tag = CHECK.get(((request.key >> INDEX_BITS) as u32 ^ self.salt).into());
        let slot = &self.entries[request.key as usize % (1 << INDEX_BITS)];
        let depth = usize::from(request.entry.depth) % (1 << busy_mark::DEPTH_BITS);
        let low_key = request.key as usize % (1 << busy_mark::KEY_BITS);
        let mark = &self.marks[depth << busy_mark::KEY_BITS | low_key];
        if request.stores {
            slot.store(pack(tag, request.entry, self.age), Relaxed);
            mark.store(0, Relaxed);
            return Answer {
                wait: TO_BE_TAKEN,
                ..Answer::default()
            };
        }
        let packed = u128::from(slot.load(Relaxed));
        let entry = (CHECK.get(packed) == tag).then(|| unpack(packed));
        let is_deeper = |entry: TtEntry| entry.depth >= request.entry.depth + KEPT_IF_DEEPER_BY;
        let own_mark = MARKED | (tag as u16 % MARKED);
        let busy = mark.load(Relaxed) == own_mark;
        mark.store(own_mark, Relaxed);
        Answer {
            wait: TO_BE_TAKEN + SDRAM.read_time(),
            entry,
            kept: entry.is_some_and(is_deeper) && AGE.get(packed) == self.age,
            busy,
        }
    }
}

/// As the surroundings of one core, it gives that core's cycles exactly.
pub struct SharedTable {
    pub(crate) contents: Contents,
    /// When the memory can take a request, and when the next refresh is due.
    free: Time,
    refresh: Time,
}

impl Default for SharedTable {
    fn default() -> Self {
        let marks = 1 << (busy_mark::DEPTH_BITS + busy_mark::KEY_BITS);
        Self {
            // Zeroed by the system, so that a short search touches few of its 32 MB.
            contents: Contents {
                entries: bytemuck::zeroed_slice_box(1 << INDEX_BITS).into(),
                marks: bytemuck::zeroed_slice_box(marks).into(),
                salt: 0,
                age: 0,
            },
            free: 0,
            refresh: 0,
        }
    }
}

impl SharedTable {
    /// Takes one word, as the link gives it.
    pub fn write_table(&mut self, address: u16, word: u16) {
        const SALT_HIGH: u16 = SALT_ADDRESS + 1;
        let Contents {
            marks, salt, age, ..
        } = &mut self.contents;
        match address {
            SALT_ADDRESS => *salt = word.into(),
            SALT_HIGH => *salt = *salt & 0xffff | u32::from(word) << 16,
            FORGET_ADDRESS => {
                *salt = salt.wrapping_add(1);
                marks.iter().for_each(|mark| mark.store(0, Relaxed));
            }
            AGE_ADDRESS => *age = u32::from(word) % (1 << AGE.width),
            _ => {}
        }
    }

    /// A job's first byte reaches its core, which restarts the time to the next refresh.
    pub(crate) fn start_job(&mut self, time: Time) {
        self.refresh = time + 1;
    }

    pub(crate) fn serve(&mut self, time: Time, request: Request) -> Answer {
        let mut answer = self.contents.serve(request);
        answer.wait += (self.grant(time) - time) as u32;
        answer
    }

    /// When a request that waits from `time` is taken. A refresh goes first.
    fn grant(&mut self, time: Time) -> Time {
        let slot = Time::from(SDRAM.slot());
        while self.refresh <= self.free.max(time) {
            self.free = self.free.max(self.refresh) + slot;
            self.refresh += Time::from(SDRAM.refresh_period());
        }
        let granted = self.free.max(time);
        self.free = granted + slot;
        granted
    }

    /// For a lone core, whose every job starts its clock again.
    pub(crate) fn restart(&mut self) {
        self.free = 0;
        self.start_job(0);
    }
}

fn pack(tag: u32, entry: TtEntry, age: u32) -> u64 {
    let fields = [
        (CHECK, tag),
        (SCORE, score_code(entry.score).into()),
        (MOVE, entry.tt_move.into()),
        (DEPTH, entry.depth.into()),
        (HIGH, entry.high.into()),
        (AGE, age),
    ];
    (fields.into_iter()).fold(0, |packed, (field, value)| field.set(packed, value)) as u64
}

fn unpack(packed: u128) -> TtEntry {
    TtEntry {
        high: HIGH.get(packed) == 1,
        score: score_of(SCORE.get(packed) as u16).get(),
        depth: DEPTH.get(packed) as u8,
        tt_move: MOVE.get(packed) as u16,
    }
}
