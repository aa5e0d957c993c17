use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::policy::{CLOCK_NEAR_DRAW, HASH_BITS, PRIVATE_TAG_BITS};
use rust_hdl::prelude::*;

use super::mate_distance::MateDistance;
use crate::parts::{Fixed, Ply, TableWrite, Wiper};
use crate::search::signals::node::{Node, Score, TtProbe};
use crate::shared_table::{Key, SharedReply, TtEntry};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Slot {
    valid: Bit,
    tag: Bits<PRIVATE_TAG_BITS>,
    entry: TtEntry,
}

/// A core's own transposition table: one entry a slot, and the newest wins. It is read in `survey`,
/// checked in `weigh` and answers in `judge`, so it costs no cycle.
///
/// An entry of the shared table comes in a second `weigh`, and takes the same path from there.
#[derive(LogicBlock, Default)]
pub(crate) struct TranspositionTable {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub enabled: Signal<In, Bit>,
    pub key: Signal<In, Key>,
    pub early_key: Signal<In, Key>,
    pub ply: Signal<In, Ply>,
    pub halfmoves: Signal<In, Bits<7>>,
    pub node: Signal<In, Node>,
    pub fetched: Signal<In, Bit>,
    pub reply: Signal<In, SharedReply>,
    /// The node is deep enough to be deferred.
    pub defers: Signal<In, Bit>,
    pub probe: Signal<Out, TtProbe>,

    pub searched: Signal<In, Bit>,
    pub failed_high: Signal<In, Bit>,
    pub result: Signal<In, Score>,
    /// What is stored then.
    pub entry: Signal<Out, TtEntry>,

    /// The table is being emptied, a slot a cycle, and this is the slot.
    pub wiping: Signal<Out, Bit>,
    pub wiped_slot: Signal<Out, Bits<HASH_BITS>>,

    memory: RAM<Slot, HASH_BITS>,
    wiper: Wiper<HASH_BITS>,
    from_table: MateDistance,
    for_table: MateDistance,
    /// The entry that was read, and whether it is this node's and may settle it.
    found: DFF<TtEntry>,
    trusted: DFF<Bit>,
    has_tt_move: DFF<Bit>,
    kept: DFF<Bit>,
    is_anothers: DFF<Bit>,

    applies: Signal<Local, Bit>,
    tag: Signal<Local, Bits<PRIVATE_TAG_BITS>>,
    read: Signal<Local, Slot>,
    candidate: Signal<Local, TtEntry>,
    hit: Signal<Local, Bit>,
    settles: Signal<Local, Bit>,
    reaches_beta: Signal<Local, Bit>,
    forget_address: Fixed<12, { FORGET_ADDRESS as u64 }>,
    tag_offset: Fixed<6, { HASH_BITS as u64 }>,
    near_draw: Fixed<7, { CLOCK_NEAR_DRAW as u64 }>,
}

impl Logic for TranspositionTable {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, found, trusted);
        dff_setup!(self, clock, has_tt_move, kept, is_anothers);
        clock!(self, clock, wiper);
        self.wiper.start.next =
            self.write.val().valid && self.write.val().address == self.forget_address.val();
        self.wiping.next = self.wiper.wiping.val();
        self.wiped_slot.next = self.wiper.slot.val();
        self.applies.next = self.enabled.val() && self.node.val().depth.any();
        self.tag.next = self
            .key
            .val()
            .get_bits::<PRIVATE_TAG_BITS>(self.tag_offset.val().index());

        // 1. In `weigh`. A check may yet give depth to a node that has none.
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.early_key.val().get_bits::<HASH_BITS>(0);
        self.read.next = self.memory.read_data.val();
        self.candidate.next = self.read.val().entry;
        self.hit.next = self.read.val().valid && self.read.val().tag == self.tag.val();
        if self.fetched.val() && self.reply.val().hit {
            self.candidate.next = self.reply.val().entry;
            self.hit.next = true;
        }
        self.from_table.score.next = self.candidate.val().score;
        self.from_table.ply.next = self.ply.val();
        self.from_table.for_table.next = false;
        self.found.d.next = self.candidate.val();
        self.found.d.next.score = self.from_table.converted.val();
        self.trusted.d.next = self.hit.val() && self.halfmoves.val() < self.near_draw.val();
        self.has_tt_move.d.next = self.hit.val() && self.candidate.val().tt_move.any();
        self.kept.d.next = self.fetched.val() && self.reply.val().kept;
        self.is_anothers.d.next = self.fetched.val()
            && self.reply.val().busy
            && self.node.val().may_defer
            && self.defers.val();

        // 2. In `judge`. A second pass begins with the best move of the first.
        self.probe.next.kept = self.kept.q.val();
        self.settles.next = self.applies.val()
            && self.trusted.q.val()
            && self.node.val().narrow
            && self.found.q.val().depth >= self.node.val().depth;
        self.reaches_beta.next = self.found.q.val().score > self.node.val().below_beta;
        self.probe.next.high =
            self.settles.val() && self.found.q.val().high && self.reaches_beta.val();
        self.probe.next.low =
            self.settles.val() && !self.found.q.val().high && !self.reaches_beta.val();
        self.probe.next.defers =
            self.is_anothers.q.val() && !self.probe.val().high && !self.probe.val().low;
        self.probe.next.has_tt_move = self.applies.val() && self.has_tt_move.q.val();
        self.probe.next.tt_move = 0.into();
        if self.node.val().second_pass {
            self.probe.next.has_tt_move = self.node.val().best.any();
            self.probe.next.tt_move = self.node.val().best;
        } else if self.probe.val().has_tt_move {
            self.probe.next.tt_move = self.found.q.val().tt_move;
        }

        // 3. Once the node is left.
        self.for_table.score.next = self.result.val();
        self.for_table.ply.next = self.ply.val();
        self.for_table.for_table.next = true;
        self.entry.next.high = self.failed_high.val();
        self.entry.next.score = self.for_table.converted.val();
        self.entry.next.depth = self.node.val().depth;
        self.entry.next.tt_move = self.node.val().best;
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next =
            self.wiping.val() || self.searched.val() && self.applies.val();
        self.memory.write_address.next = self.key.val().get_bits::<HASH_BITS>(0);
        if self.wiping.val() {
            self.memory.write_address.next = self.wiper.slot.val();
        }
        self.memory.write_data.next.valid = !self.wiping.val();
        self.memory.write_data.next.tag = self.tag.val();
        self.memory.write_data.next.entry = self.entry.val();
    }
}
