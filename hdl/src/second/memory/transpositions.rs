use cellchess_protocol::second::layout::{CHIP_TABLE_BITS, KEPT_IF_DEEPER_BY, SALT_STEP, entry};
use rust_hdl::prelude::*;

use super::Wipe;
use crate::parts::{BlockRam, Delay, Fixed, Zero};
use crate::second::signals::{
    Depth, Entry, Key, MoveCode, Ply, Score, SearchNumber, SlowestLoss, SlowestWin,
};

const TABLE_BITS: usize = CHIP_TABLE_BITS as usize;
type Check = Bits<{ entry::CHECK.width }>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct TableRequest {
    pub probes: Bit,
    pub stores: Bit,
    pub search: SearchNumber,
    pub key: Key,
    pub ply: Ply,
    /// The rest are for a store.
    pub is_lower: Bit,
    pub is_upper: Bit,
    pub score: Score,
    pub depth: Depth,
    pub mv: MoveCode,
    /// What the node's probe found, so that a store need not read the memory again.
    pub old: Entry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Probed {
    pub valid: Bit,
    pub search: SearchNumber,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Slot {
    /// The key's high bits, mixed with a salt. A new salt empties the table.
    check: Check,
    entry: Entry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Probe {
    valid: Bit,
    search: SearchNumber,
    ply: Ply,
    check: Check,
}

/// Moves a mate's score `by` some plies away from zero.
#[derive(LogicBlock, Default)]
struct MateOffset {
    score: Signal<In, Score>,
    by: Signal<In, Score>,
    moved: Signal<Out, Score>,
    slowest_win: SlowestWin,
    slowest_loss: SlowestLoss,
}

impl Logic for MateOffset {
    #[hdl_gen]
    fn update(&mut self) {
        self.moved.next = self.score.val();
        if self.score.val() >= self.slowest_win.val() {
            self.moved.next = self.score.val() + self.by.val();
        } else if self.score.val() <= self.slowest_loss.val() {
            self.moved.next = self.score.val() - self.by.val();
        }
    }
}

/// The transposition table, in block RAM. It counts a mate from its own position, since that may
/// come again at another ply.
#[derive(LogicBlock, Default)]
pub(crate) struct Transpositions {
    pub clock: Signal<In, Clock>,
    pub wipe: Signal<In, Wipe>,
    pub request: Signal<In, TableRequest>,
    /// Five cycles after a probe.
    pub probed: Signal<Out, Probed>,

    slots: BlockRam<Slot, TABLE_BITS>,
    salt: DFF<Check>,
    address: DFF<Bits<TABLE_BITS>>,
    stored_score: MateOffset,
    stored: DFF<Slot>,
    stores: DFF<Bit>,
    probe: Delay<Probe, 3>,
    found: DFF<Probed>,
    plies_back: DFF<Score>,
    found_score: MateOffset,
    answer: DFF<Probed>,

    key: Signal<Local, Key>,
    check: Signal<Local, Check>,
    old: Signal<Local, Entry>,
    entry: Signal<Local, Entry>,
    too_shallow: Signal<Local, Depth>,
    nothing: Zero<Entry>,
    salt_step: Fixed<24, { SALT_STEP as u64 }>,
    kept_if_deeper_by: Fixed<7, { KEPT_IF_DEEPER_BY as u64 }>,
}

impl Logic for Transpositions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slots, probe);
        dff_setup!(
            self, clock, salt, address, stored, stores, found, plies_back, answer
        );
        if self.wipe.val().starts {
            self.salt.d.next = self.salt.q.val() + self.salt_step.val();
        }
        self.key.next = self.request.val().key;
        self.check.next = self.key.val().get_bits::<24>(24) ^ self.salt.q.val();
        self.address.d.next = self.key.val().get_bits::<TABLE_BITS>(0);

        // Store. A bound gives way to a much deeper entry for its position, and keeps the old move.
        self.old.next = self.request.val().old;
        self.stored_score.score.next = self.request.val().score;
        self.stored_score.by.next = bit_cast::<16, 6>(self.request.val().ply);
        self.entry.next.is_lower = self.request.val().is_lower;
        self.entry.next.is_upper = self.request.val().is_upper;
        self.entry.next.score = self.stored_score.moved.val();
        self.entry.next.depth = bit_cast::<6, 7>(self.request.val().depth);
        if self.request.val().depth > 63 {
            self.entry.next.depth = 63.into();
        }
        self.entry.next.mv = self.request.val().mv;
        if !self.request.val().mv.any() {
            self.entry.next.mv = self.old.val().mv;
        }
        self.too_shallow.next = self.request.val().depth + self.kept_if_deeper_by.val();
        self.stores.d.next = self.request.val().stores
            && (self.request.val().is_lower && self.request.val().is_upper
                || bit_cast::<7, 6>(self.old.val().depth) < self.too_shallow.val());
        self.stored.d.next.check = self.check.val();
        self.stored.d.next.entry = self.entry.val();
        self.slots.write_enable.next = self.stores.q.val();
        self.slots.write_address.next = self.address.q.val();
        self.slots.write_data.next = self.stored.q.val();

        // Probe. A miss is all zeros.
        self.probe.inlet.next.valid = self.request.val().probes;
        self.probe.inlet.next.search = self.request.val().search;
        self.probe.inlet.next.ply = self.request.val().ply;
        self.probe.inlet.next.check = self.check.val();
        self.slots.read_address.next = self.address.q.val();
        self.found.d.next.valid = self.probe.outlet.val().valid;
        self.found.d.next.search = self.probe.outlet.val().search;
        self.found.d.next.entry = self.nothing.val();
        if self.slots.read_data.val().check == self.probe.outlet.val().check {
            self.found.d.next.entry = self.slots.read_data.val().entry;
        }
        self.plies_back.d.next = bits::<16>(0) - bit_cast::<16, 6>(self.probe.outlet.val().ply);

        self.entry.next = self.found.q.val().entry;
        self.found_score.score.next = self.entry.val().score;
        self.found_score.by.next = self.plies_back.q.val();
        self.entry.next.score = self.found_score.moved.val();
        self.answer.d.next = self.found.q.val();
        self.answer.d.next.entry = self.entry.val();
        self.probed.next = self.answer.q.val();
    }
}
