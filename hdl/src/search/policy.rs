//! The numbers that shape the search, as the host loads them.

use cellchess_protocol::job::layout::POLICY_TABLE;
use rust_hdl::prelude::*;

use crate::parts::{Fixed, TableWrite};

/// Each number with the bits that it keeps, in the order of the table.
macro_rules! policy {
    ($($name:ident: $bits:literal,)+) => {
        /// See [`cellchess_protocol::Policy`]. One that can be negative is in two's complement.
        #[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
        pub(crate) struct Policy {
            $(pub $name: Bits<16>,)+
        }

        #[derive(LogicBlock, Default)]
        pub(super) struct PolicyBook {
            pub clock: Signal<In, Clock>,
            pub write: Signal<In, TableWrite>,
            pub policy: Signal<Out, Policy>,

            kept: DFF<Policy>,
            address: Signal<Local, Bits<12>>,
            word: Signal<Local, Bits<16>>,
            first_address: Fixed<12, { POLICY_TABLE as u64 }>,
        }

        impl Logic for PolicyBook {
            #[hdl_gen]
            fn update(&mut self) {
                dff_setup!(self, clock, kept);
                self.policy.next = self.kept.q.val();
                self.word.next = self.write.val().word;
                self.address.next = self.first_address.val();
                $(
                    if self.write.val().valid && self.write.val().address == self.address.val() {
                        self.kept.d.next.$name = bit_cast::<16, $bits>(self.word.val().get_bits::<$bits>(0));
                    }
                    self.address.next = self.address.val() + 1;
                )+
            }
        }

        #[cfg(test)]
        const NUMBERS: &[(&str, u32)] = &[$((stringify!($name), $bits),)+];
    };
}

policy! {
    aspiration: 8,
    aspiration_depth: 6,
    defer_depth: 6,
    reverse_futility_depth: 6,
    reverse_futility: 10,
    razoring_depth: 6,
    razoring: 11,
    null_move_depth: 7,
    null_move_base: 8,
    null_move_growth: 5,
    null_move_surplus: 11,
    iir_depth: 7,
    late_moves_base: 10,
    futility_depth: 16,
    futility: 10,
    history_pruning_depth: 6,
    history_pruning: 14,
    exchange_pruning_depth: 6,
    quiet_loss: 9,
    capture_loss: 9,
    check_loss: 11,
    bad_capture_loss: 11,
    quiescence_futility: 10,
    quiescence_moves: 8,
    singular_depth: 7,
    singular_margin: 8,
    double_margin: 10,
    double_extensions: 4,
    reduction_base: 16,
    reduction_growth: 7,
    reduction_on_pv: 16,
    reduction_at_cut_node: 16,
    reduction_unless_improving: 16,
    reduction_if_check: 16,
    reduction_if_killer: 16,
    reduction_if_capture: 16,
    reduction_beside_capture: 16,
    reduction_by_history: 8,
    deeper_margin: 10,
    history_growth: 11,
    history_offset: 10,
    history_most: 13,
    threat_order: 15,
    check_order: 15,
    correction_rate: 7,
}

#[test]
fn it_has_the_protocols_numbers_and_just_the_bits_for_each() {
    let numbers = cellchess_protocol::Policy::NUMBERS.iter();
    let bits = |it: &std::ops::RangeInclusive<i16>| match *it.start() {
        ..0 => 16,
        _ => it.end().ilog2() + 1,
    };
    assert_eq!(
        NUMBERS,
        Vec::from_iter(numbers.map(|it| (it.name, bits(&it.range))))
    );
}
