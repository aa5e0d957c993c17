use rust_hdl::prelude::*;

use super::signals::{Answer, Facts, Pass, Wanted};
use crate::array::SquareSet;
use crate::parts::Delay;

/// Keeps the wanted cells among those that heard something.
#[derive(LogicBlock, Default)]
pub(super) struct Sieve {
    pub clock: Signal<In, Clock>,
    pub pass: Signal<In, Pass>,
    pub facts: Signal<In, Facts>,
    pub wanted: Signal<In, Wanted>,
    /// Two cycles after those.
    pub heard: Signal<In, SquareSet>,
    /// A cycle after that.
    pub answer: Signal<Out, Answer>,

    late_pass: Delay<Pass, 3>,
    late_facts: Delay<Facts, 3>,
    late_wanted: Delay<Wanted, 2>,
    sifted: DFF<SquareSet>,

    white_steps: Signal<Local, Bits<8>>,
    black_steps: Signal<Local, Bits<8>>,
    reached: Signal<Local, SquareSet>,
}

impl Logic for Sieve {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_pass, late_facts, late_wanted, sifted);
        self.late_pass.inlet.next = self.pass.val();
        self.late_facts.inlet.next = self.facts.val();
        self.late_wanted.inlet.next = self.wanted.val();

        // The second half of a double step.
        self.white_steps.next =
            self.heard.val().get_bits::<8>(16) & self.late_wanted.outlet.val().white_vaults;
        self.black_steps.next =
            self.heard.val().get_bits::<8>(40) & self.late_wanted.outlet.val().black_vaults;
        self.reached.next = self.heard.val()
            | (bit_cast::<64, 8>(self.white_steps.val()) << 24)
            | (bit_cast::<64, 8>(self.black_steps.val()) << 32);

        self.sifted.d.next = self.late_wanted.outlet.val().set & self.reached.val();
        if self.late_wanted.outlet.val().is_forced {
            self.sifted.d.next = self.late_wanted.outlet.val().set;
        }
        self.answer.next.pass = self.late_pass.outlet.val();
        self.answer.next.facts = self.late_facts.outlet.val();
        self.answer.next.set = self.sifted.q.val();
    }
}
