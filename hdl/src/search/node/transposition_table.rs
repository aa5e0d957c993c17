use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::policy::HASH_BITS;
use rust_hdl::prelude::*;

use super::signals::{Depth, Node, Score, TtProbe};
use crate::parts::Fixed;
use crate::parts::TableWrite;
use crate::search::moves::signals::QuietMove;

const TAG_BITS: usize = 32 - HASH_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Entry {
    valid: Bit,
    tag: Bits<TAG_BITS>,
    /// The true score is at least `score`; else it is at most that.
    high: Bit,
    score: Score,
    depth: Depth,
    tt_move: QuietMove,
}

/// The transposition table: one entry a slot, and the newest wins. It is read in `survey`, checked in
/// `weigh` and answers in `judge`, so it costs no cycle.
#[derive(LogicBlock, Default)]
pub(crate) struct TranspositionTable {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub enabled: Signal<In, Bit>,
    pub key: Signal<In, Bits<32>>,
    pub early_key: Signal<In, Bits<32>>,
    pub node: Signal<In, Node>,
    pub probe: Signal<Out, TtProbe>,

    pub searched: Signal<In, Bit>,
    pub failed_high: Signal<In, Bit>,
    pub result: Signal<In, Score>,

    /// The table is being emptied, a slot a cycle, and this is the slot.
    pub wiping: Signal<Out, Bit>,
    pub wiped_slot: Signal<Out, Bits<HASH_BITS>>,

    memory: RAM<Entry, HASH_BITS>,
    is_wiping: DFF<Bit>,
    slot: DFF<Bits<HASH_BITS>>,
    /// The entry that was read, valid only if it is this node's.
    found: DFF<Entry>,
    has_tt_move: DFF<Bit>,

    applies: Signal<Local, Bit>,
    tag: Signal<Local, Bits<TAG_BITS>>,
    entry: Signal<Local, Entry>,
    hit: Signal<Local, Bit>,
    settles: Signal<Local, Bit>,
    reaches_beta: Signal<Local, Bit>,
    top: Signal<Local, Bits<4>>,
    forget_address: Fixed<12, { FORGET_ADDRESS as u64 }>,
    tag_offset: Fixed<5, { HASH_BITS as u64 }>,
}

impl Logic for TranspositionTable {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_wiping, slot, found, has_tt_move);
        self.wiping.next = self.is_wiping.q.val();
        self.wiped_slot.next = self.slot.q.val();
        if self.write.val().valid && self.write.val().address == self.forget_address.val() {
            self.is_wiping.d.next = true;
        } else if self.wiping.val() {
            self.slot.d.next = self.slot.q.val() + 1;
            self.is_wiping.d.next = !self.slot.q.val().all();
        }
        self.applies.next = self.enabled.val() && self.node.val().depth.any();
        self.tag.next = self
            .key
            .val()
            .get_bits::<TAG_BITS>(self.tag_offset.val().index());

        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.early_key.val().get_bits::<HASH_BITS>(0);
        self.entry.next = self.memory.read_data.val();
        self.hit.next =
            self.applies.val() && self.entry.val().valid && self.entry.val().tag == self.tag.val();
        self.found.d.next = self.entry.val();
        self.found.d.next.valid = self.hit.val();
        self.has_tt_move.d.next = self.hit.val() && self.entry.val().tt_move.any();

        self.entry.next = self.found.q.val();
        self.settles.next = self.entry.val().valid
            && self.node.val().narrow
            && self.entry.val().depth >= self.node.val().depth;
        self.reaches_beta.next = self.entry.val().score > self.node.val().below_beta;
        self.probe.next.high =
            self.settles.val() && self.entry.val().high && self.reaches_beta.val();
        self.probe.next.low =
            self.settles.val() && !self.entry.val().high && !self.reaches_beta.val();
        self.probe.next.tt_move = 0.into();
        self.probe.next.has_tt_move = self.has_tt_move.q.val() && !self.node.val().in_check;
        if self.probe.val().has_tt_move {
            self.probe.next.tt_move = self.entry.val().tt_move;
        }

        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next =
            self.wiping.val() || self.searched.val() && self.applies.val();
        self.memory.write_address.next = self.key.val().get_bits::<HASH_BITS>(0);
        if self.wiping.val() {
            self.memory.write_address.next = self.slot.q.val();
        }
        self.memory.write_data.next.valid = !self.wiping.val();
        self.memory.write_data.next.tag = self.tag.val();
        self.memory.write_data.next.high = self.failed_high.val();
        self.memory.write_data.next.score = self.result.val();
        self.memory.write_data.next.depth = self.node.val().depth;
        self.memory.write_data.next.tt_move = self.node.val().best;
        // A mate counts plies from this job's root, so it would mislead any other.
        self.top.next = self.result.val().get_bits::<4>(12);
        if self.top.val().all() || !self.top.val().any() {
            self.memory.write_data.next.depth = 0.into();
        }
    }
}
