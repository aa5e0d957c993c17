use cellchess_protocol::job::layout::depth_word::{
    APPLIES, EXTENDS, HISTORY_BONUS, NULL_MOVE_REDUCTION,
};
use cellchess_protocol::job::layout::{
    ASPIRATION_ADDRESS, DEFER_DEPTH_ADDRESS, DEPTH_TABLE, HISTORY_MALUS_ADDRESS, MARGIN_BITS,
    SHARED_DEPTH_ADDRESS, TEMPO_ADDRESS,
};
use rust_hdl::prelude::*;

use crate::parts::{Fixed, TableWord, TableWrite};
use crate::search::signals::node::{Depth, Policy};

/// Looks up the search's numbers for the present node. The host loads them all.
#[derive(LogicBlock, Default)]
pub(crate) struct PolicyTable {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    /// The node's depth, now and in the next cycle.
    pub depth: Signal<In, Depth>,
    pub next_depth: Signal<In, Depth>,
    pub policy: Signal<Out, Policy>,

    /// One for each word of a depth.
    by_depth: [RAM<Bits<16>, 5>; 4],
    tempo: TableWord<MARGIN_BITS, { TEMPO_ADDRESS as u64 }>,
    aspiration: TableWord<8, { ASPIRATION_ADDRESS as u64 }>,
    history_malus: TableWord<8, { HISTORY_MALUS_ADDRESS as u64 }>,
    shared_depth: TableWord<5, { SHARED_DEPTH_ADDRESS as u64 }>,
    defer_depth: TableWord<5, { DEFER_DEPTH_ADDRESS as u64 }>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    depth_table: Fixed<12, { DEPTH_TABLE as u64 }>,
    applies_at: Fixed<4, { APPLIES.offset as u64 }>,
    null_move_at: Fixed<4, { NULL_MOVE_REDUCTION.offset as u64 }>,
    extends_at: Fixed<4, { EXTENDS.offset as u64 }>,
    bonus_at: Fixed<4, { HISTORY_BONUS.offset as u64 }>,
}

impl Logic for PolicyTable {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            tempo,
            aspiration,
            history_malus,
            shared_depth,
            defer_depth
        );
        self.tempo.write.next = self.write.val();
        self.aspiration.write.next = self.write.val();
        self.history_malus.write.next = self.write.val();
        self.shared_depth.write.next = self.write.val();
        self.defer_depth.write.next = self.write.val();
        self.policy.next.tempo = self.tempo.value.val();
        self.policy.next.aspiration = self.aspiration.value.val();
        self.policy.next.history_malus = self.history_malus.value.val();
        self.policy.next.shares = self.shared_depth.value.val().any()
            && self.depth.val() >= self.shared_depth.value.val();
        self.policy.next.defers =
            self.defer_depth.value.val().any() && self.depth.val() >= self.defer_depth.value.val();

        self.address.next = self.write.val().address;
        for part in 0..4 {
            self.by_depth[part].write_clock.next = self.clock.val();
            self.by_depth[part].write_enable.next = self.write.val().valid
                && (self.address.val() >> 7) == (self.depth_table.val() >> 7)
                && self.address.val().get_bits::<2>(0).index() == part;
            self.by_depth[part].write_address.next = self.address.val().get_bits::<5>(2);
            self.by_depth[part].write_data.next = self.write.val().word;
            self.by_depth[part].read_clock.next = self.clock.val();
            self.by_depth[part].read_address.next = self.next_depth.val();
        }
        self.word.next = self.by_depth[0].read_data.val();
        self.policy.next.reverse_futility = self.word.val().get_bits::<MARGIN_BITS>(0);
        self.policy.next.has_reverse_futility =
            self.word.val().get_bit(self.applies_at.val().index());
        self.word.next = self.by_depth[1].read_data.val();
        self.policy.next.futility = self.word.val().get_bits::<MARGIN_BITS>(0);
        self.policy.next.has_futility = self.word.val().get_bit(self.applies_at.val().index());
        self.word.next = self.by_depth[2].read_data.val();
        self.policy.next.late_moves = self.word.val().get_bits::<5>(0);
        self.policy.next.null_move_reduction = self
            .word
            .val()
            .get_bits::<4>(self.null_move_at.val().index());
        self.policy.next.extends = self.word.val().get_bit(self.extends_at.val().index());
        self.word.next = self.by_depth[3].read_data.val();
        self.policy.next.reduction = self.word.val().get_bits::<8>(0);
        self.policy.next.history_bonus = self.word.val().get_bits::<8>(self.bonus_at.val().index());
    }
}
