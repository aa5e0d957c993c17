use cellchess_protocol::search::{KEPT_IF_DEEPER_BY, SALT_STEP};
use rust_hdl::prelude::*;

use super::Wipe;
use super::slots::{Access, Check, Fetched, Probe};
use crate::parts::{Fixed, Zero};
use crate::search::signals::{
    Depth, Entry, Key, MoveCode, Ply, Score, SearchNumber, SlowestLoss, SlowestWin,
};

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

/// An entry folded to the width of a check. Bits that share a data pin fall on different places.
#[derive(LogicBlock, Default)]
struct Fold {
    entry: Signal<In, Bits<{ Entry::BITS }>>,
    folded: Signal<Out, Check>,
}

impl Logic for Fold {
    #[hdl_gen]
    fn update(&mut self) {
        self.folded.next = self.entry.val().get_bits::<24>(0)
            ^ (bit_cast::<24, 16>(self.entry.val().get_bits::<16>(24)) << 3);
    }
}

/// The transposition table, less its [memory](super::Slots). It counts a mate from its own position,
/// since that may come again at another ply.
///
/// A slot is an entry, and above it the key's high bits mixed with a salt. A new salt empties the table.
/// The entry is mixed in too, so that a slot which the SDRAM has damaged is a miss.
#[derive(LogicBlock, Default)]
pub(crate) struct Transpositions {
    pub clock: Signal<In, Clock>,
    pub wipe: Signal<In, Wipe>,
    pub request: Signal<In, TableRequest>,
    pub probed: Signal<Out, Probed>,
    pub access: Signal<Out, Access>,
    pub fetched: Signal<In, Fetched>,

    salt: DFF<Check>,
    stored_score: MateOffset,
    asked: DFF<Access>,
    stored_fold: Fold,
    found_fold: Fold,
    arrived: DFF<Fetched>,
    found: DFF<Probed>,
    plies_back: DFF<Score>,
    found_score: MateOffset,
    answer: DFF<Probed>,

    key: Signal<Local, Key>,
    check: Signal<Local, Check>,
    old: Signal<Local, Entry>,
    entry: Signal<Local, Entry>,
    packed_entry: Signal<Local, Bits<{ Entry::BITS }>>,
    probe: Signal<Local, Probe>,
    slot: Signal<Local, Bits<64>>,
    too_shallow: Signal<Local, Depth>,
    nothing: Zero<Entry>,
    salt_step: Fixed<24, { SALT_STEP as u64 }>,
    kept_if_deeper_by: Fixed<7, { KEPT_IF_DEEPER_BY as u64 }>,
}

impl Logic for Transpositions {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, salt, asked, arrived, found, plies_back, answer);
        if self.wipe.val().starts {
            self.salt.d.next = (self.salt.q.val() + self.salt_step.val())
                ^ bit_cast::<24, 16>(self.wipe.val().word);
        }
        self.key.next = self.request.val().key;
        self.check.next = self.key.val().get_bits::<24>(24) ^ self.salt.q.val();
        self.asked.d.next.index = self.key.val().get_bits::<22>(0);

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
        self.asked.d.next.stores = self.request.val().stores
            && (self.request.val().is_lower && self.request.val().is_upper
                || bit_cast::<7, 6>(self.old.val().depth) < self.too_shallow.val());
        self.packed_entry.next = self.entry.val().into();
        self.asked.d.next.slot = (bit_cast::<64, 24>(self.check.val()) << 40)
            | bit_cast::<64, 40>(self.packed_entry.val());

        // Probe.
        self.probe.next.valid = self.request.val().probes;
        self.probe.next.search = self.request.val().search;
        self.probe.next.ply = self.request.val().ply;
        self.probe.next.check = self.check.val();
        self.asked.d.next.probe = self.probe.val();

        self.slot.next = self.asked.q.val().slot;
        self.stored_fold.entry.next = self.slot.val().get_bits::<40>(0);
        self.access.next = self.asked.q.val();
        self.access.next.slot =
            self.slot.val() ^ (bit_cast::<64, 24>(self.stored_fold.folded.val()) << 40);

        // Its slot has come. A miss is all zeros.
        self.arrived.d.next = self.fetched.val();
        self.probe.next = self.arrived.q.val().probe;
        self.slot.next = self.arrived.q.val().slot;
        self.entry.next = self.nothing.val();
        self.found_fold.entry.next = self.slot.val().get_bits::<40>(0);
        if (self.slot.val().get_bits::<24>(40) ^ self.found_fold.folded.val())
            == self.probe.val().check
        {
            self.entry.next.is_lower = self.slot.val().get_bit(0);
            self.entry.next.is_upper = self.slot.val().get_bit(1);
            self.entry.next.score = self.slot.val().get_bits::<16>(2);
            self.entry.next.depth = self.slot.val().get_bits::<6>(18);
            self.entry.next.mv = self.slot.val().get_bits::<16>(24);
        }
        self.found.d.next.valid = self.probe.val().valid;
        self.found.d.next.search = self.probe.val().search;
        self.found.d.next.entry = self.entry.val();
        self.plies_back.d.next = bits::<16>(0) - bit_cast::<16, 6>(self.probe.val().ply);

        self.entry.next = self.found.q.val().entry;
        self.found_score.score.next = self.entry.val().score;
        self.found_score.by.next = self.plies_back.q.val();
        self.entry.next.score = self.found_score.moved.val();
        self.answer.d.next = self.found.q.val();
        self.answer.d.next.entry = self.entry.val();
        self.probed.next = self.answer.q.val();
    }
}
