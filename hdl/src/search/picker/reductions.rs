use cellchess_protocol::search::logarithm;
use rust_hdl::prelude::*;

use super::signals::Pruning;
use crate::parts::{Delay, Product, SignExtension};
use crate::search::policy::Policy;
use crate::search::signals::{Depth, Listed};

#[derive(LogicBlock)]
struct Logarithm {
    clock: Signal<In, Clock>,
    number: Signal<In, Bits<8>>,
    /// A cycle later.
    result: Signal<Out, Bits<16>>,
    look_up: ROM<Bits<9>, 6>,
    held: DFF<Bits<9>>,
}

impl Default for Logarithm {
    fn default() -> Self {
        Self {
            clock: Default::default(),
            number: Default::default(),
            result: Default::default(),
            look_up: (0..64).map(|it| bits(logarithm(it) as u64)).into(),
            held: Default::default(),
        }
    }
}

impl Logic for Logarithm {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.look_up.address.next = self.number.val().get_bits::<6>(0);
        if self.number.val().get_bits::<2>(6).any() {
            self.look_up.address.next = 63.into();
        }
        self.held.d.next = self.look_up.data.val();
        self.result.next = bit_cast::<16, 9>(self.held.q.val());
    }
}

/// Whole plies of a reduction, so that at least one is left to search.
#[derive(LogicBlock, Default)]
struct Plies {
    clock: Signal<In, Clock>,
    sixty_fourths: Signal<In, Bits<16>>,
    most: Signal<In, Depth>,
    plies: Signal<Out, Depth>,
    held: DFF<Depth>,
}

impl Logic for Plies {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.held.d.next = self.sixty_fourths.val().get_bits::<7>(6);
        if self.sixty_fourths.val().get_bit(15) {
            self.held.d.next = 0.into();
        } else if self.sixty_fourths.val().get_bits::<7>(6) > self.most.val() {
            self.held.d.next = self.most.val();
        }
        self.plies.next = self.held.q.val();
    }
}

/// Late move reductions, in 64ths of a ply and in two's complement. Each register is named for the
/// cycle in which it holds a move.
#[derive(LogicBlock, Default)]
pub(super) struct Reductions {
    pub clock: Signal<In, Clock>,
    pub policy: Signal<In, Policy>,
    /// Cycle 0.
    pub node: Signal<In, Pruning>,
    pub mv: Signal<In, Listed>,
    /// Cycle 1.
    pub number: Signal<In, Bits<8>>,
    /// Cycle 2.
    pub history: Signal<In, Bits<18>>,
    /// Cycle 5: the depth that the move is likely to get, by which it is pruned.
    pub likely_depth: Signal<Out, Depth>,
    /// Cycle 7.
    pub reduction: Signal<Out, Depth>,
    pub reduction_if_check: Signal<Out, Depth>,

    of_depth_1: Logarithm,
    of_number_2: Logarithm,
    growth_2: Product,
    growth_3: Product,
    base_4: DFF<Bits<16>>,
    terms_1: [DFF<Bits<16>>; 3],
    terms_3: Delay<Bits<16>, 2>,
    by_history_3: Product,
    adjustment_4: DFF<Bits<16>>,
    depth_3: Delay<Depth, 3>,
    history_3: DFF<Bits<18>>,
    history_plies: SignExtension<5, 8>,
    depth_4: DFF<Bits<8>>,
    likely_5: DFF<Depth>,
    total_5: DFF<Bits<16>>,
    total_6: DFF<Bits<16>>,
    checking_total_6: DFF<Bits<16>>,
    most_6: Delay<Depth, 3>,
    plain_7: Plies,
    checking_7: Plies,

    terms: [Signal<Local, Bits<16>>; 6],
    rounded: Signal<Local, Bits<32>>,
    likely: Signal<Local, Bits<8>>,
}

impl Logic for Reductions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            of_depth_1,
            of_number_2,
            growth_2,
            growth_3,
            base_4,
            terms_3,
            by_history_3
        );
        clock!(
            self,
            clock,
            adjustment_4,
            depth_3,
            history_3,
            depth_4,
            likely_5,
            total_5,
            total_6
        );
        clock!(self, clock, checking_total_6, most_6, plain_7, checking_7);

        // The base grows with the logarithms of the depth and of the move's number.
        self.of_depth_1.number.next = bit_cast::<8, 7>(self.node.val().depth);
        self.of_number_2.number.next = self.number.val();
        self.growth_2.a.next = self.policy.val().reduction_growth;
        self.growth_2.b.next = self.of_depth_1.result.val();
        self.growth_3.a.next = self.growth_2.product.val().get_bits::<16>(0);
        self.growth_3.b.next = self.of_number_2.result.val();
        self.rounded.next = self.growth_3.product.val();
        self.base_4.d.next = self.policy.val().reduction_base
            + self.rounded.val().get_bits::<16>(12)
            + self.rounded.val().get_bit(11);

        // The terms that apply, less some for its history.
        for i in 0..6 {
            self.terms[i].next = 0.into();
        }
        if self.node.val().is_pv {
            self.terms[0].next = self.policy.val().reduction_on_pv;
        }
        if self.node.val().is_cut_node {
            self.terms[1].next = self.policy.val().reduction_at_cut_node;
        }
        if !self.node.val().is_improving {
            self.terms[2].next = self.policy.val().reduction_unless_improving;
        }
        if self.node.val().has_noisy_move {
            self.terms[3].next = self.policy.val().reduction_beside_capture;
        }
        if self.mv.val().is_killer {
            self.terms[4].next = self.policy.val().reduction_if_killer;
        } else if !self.mv.val().is_quiet {
            self.terms[4].next = self.policy.val().reduction_if_capture;
        }
        for i in 0..3 {
            self.terms_1[i].clock.next = self.clock.val();
            self.terms_1[i].d.next = self.terms[2 * i].val() + self.terms[2 * i + 1].val();
        }
        self.terms_3.inlet.next =
            self.terms_1[0].q.val() + self.terms_1[1].q.val() + self.terms_1[2].q.val();
        self.by_history_3.a.next = self.history.val().get_bits::<16>(1);
        self.by_history_3.b.next = self.policy.val().reduction_by_history;
        self.adjustment_4.d.next =
            self.terms_3.outlet.val() - self.by_history_3.product.val().get_bits::<16>(11);

        // For pruning, each whole 8,192 of history counts as a ply.
        self.depth_3.inlet.next = self.node.val().depth;
        self.history_3.d.next = self.history.val();
        if self.history.val().get_bit(17) {
            self.history_3.d.next = self.history.val() + 8191;
        }
        self.history_plies.narrow.next = self.history_3.q.val().get_bits::<5>(13);
        self.depth_4.d.next =
            bit_cast::<8, 7>(self.depth_3.outlet.val()) + self.history_plies.wide.val();
        self.likely.next = self.depth_4.q.val() - self.base_4.q.val().get_bits::<8>(6);
        self.likely_5.d.next = self.likely.val().get_bits::<7>(0);
        if self.likely.val().get_bit(7) {
            self.likely_5.d.next = 0.into();
        }
        self.likely_depth.next = self.likely_5.q.val();

        self.total_5.d.next = self.base_4.q.val() + self.adjustment_4.q.val();
        self.total_6.d.next = self.total_5.q.val();
        self.checking_total_6.d.next = self.total_5.q.val() + self.policy.val().reduction_if_check;
        self.most_6.inlet.next = self.depth_3.outlet.val() - 2;
        self.plain_7.sixty_fourths.next = self.total_6.q.val();
        self.plain_7.most.next = self.most_6.outlet.val();
        self.checking_7.sixty_fourths.next = self.checking_total_6.q.val();
        self.checking_7.most.next = self.most_6.outlet.val();
        self.reduction.next = self.plain_7.plies.val();
        self.reduction_if_check.next = self.checking_7.plies.val();
    }
}
