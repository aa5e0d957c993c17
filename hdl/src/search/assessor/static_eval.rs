use cellchess_protocol::job::layout::NEURONS_ADDRESS;
use cellchess_protocol::search::{MOST_EVAL, TEMPO};
use rust_hdl::prelude::*;

use super::signals::{AssessRequest, Gathered};
use crate::parts::{Delay, Fixed, Product, SignExtension, TableWord, TableWrite};
use crate::search::signals::{Draw, Features, Node, Score};

/// Step 3: the network's score, faded as the fifty moves run out, corrected by its past errors, and
/// held to a draw for a side that cannot win. It takes three cycles.
#[derive(LogicBlock, Default)]
pub(super) struct StaticEval {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub gathered: Signal<In, Gathered>,
    pub eval: Signal<Out, Score>,
    pub is_drawish: Signal<Out, Bit>,

    has_neurons: TableWord<1, { NEURONS_ADDRESS as u64 }>,
    tempo: Fixed<24, { TEMPO as u64 }>,
    held_1: DFF<Bits<16>>,
    fade_1: DFF<Bits<9>>,
    faded_2: Product,
    gathered_2: Delay<Gathered, 2>,
    correction: SignExtension<14, 16>,
    eval_3: DFF<Score>,
    is_drawish_3: DFF<Bit>,

    request: Signal<Local, AssessRequest>,
    node: Signal<Local, Node>,
    features: Signal<Local, Features>,
    raw: Signal<Local, Bits<24>>,
    sum: Signal<Local, Bits<16>>,
    is_held: Signal<Local, Bit>,
    most: Fixed<16, { MOST_EVAL as u64 }>,
    draw: Draw,
}

const _: () = assert!(MOST_EVAL == 1 << 14);

impl Logic for StaticEval {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            has_neurons,
            held_1,
            fade_1,
            faded_2,
            gathered_2,
            eval_3,
            is_drawish_3
        );
        self.has_neurons.write.next = self.table_write.val();
        self.gathered_2.inlet.next = self.gathered.val();

        // A network knows by itself what having the move is worth.
        self.raw.next = 0.into();
        if !self.has_neurons.value.val().any() {
            self.raw.next = self.tempo.val();
        }
        self.raw.next = self.raw.val() + self.gathered.val().raw_eval;
        if !self.raw.val().get_bits::<10>(14).any() || self.raw.val().get_bits::<10>(14).all() {
            self.held_1.d.next = self.raw.val().get_bits::<16>(0);
        } else if self.raw.val().get_bit(23) {
            self.held_1.d.next = bits::<16>(0) - self.most.val();
        } else {
            self.held_1.d.next = self.most.val();
        }
        self.request.next = self.gathered.val().request;
        self.node.next = self.request.val().node;
        self.features.next = self.request.val().features;
        self.fade_1.d.next = 256.into();
        if self.features.val().draws {
            self.fade_1.d.next = bits::<9>(256) - bit_cast::<9, 8>(self.node.val().halfmoves);
        }
        self.faded_2.a.next = self.held_1.q.val();
        self.faded_2.b.next = bit_cast::<16, 9>(self.fade_1.q.val());

        self.request.next = self.gathered_2.outlet.val().request;
        self.node.next = self.request.val().node;
        self.features.next = self.request.val().features;
        self.correction.narrow.next = 0.into();
        if self.features.val().draws {
            self.correction.narrow.next = self.gathered_2.outlet.val().correction;
        }
        self.sum.next = self.faded_2.product.val().get_bits::<16>(8) + self.correction.wide.val();
        self.is_held.next = self.features.val().draws
            && (self.sum.val().get_bit(15) && self.node.val().cannot_lose
                || !self.sum.val().get_bit(15) && self.node.val().cannot_win);
        self.is_drawish_3.d.next = self.is_held.val();
        self.eval_3.d.next = self.sum.val() ^ self.draw.val();
        if self.is_held.val() {
            self.eval_3.d.next = self.draw.val();
        }
        self.eval.next = self.eval_3.q.val();
        self.is_drawish.next = self.is_drawish_3.q.val();
    }
}
