use cellchess_protocol::search::{CONTINUATION_BITS, CONTINUATION_STRIDE, NOISY_BITS, QUIET_BITS};
use rust_hdl::prelude::*;

use super::signals::{HistoryQuestion, Lesson};
use crate::parts::{Delay, FIFO_DEPTH, Fifo, Fixed, Product, of_size};
use crate::search::memory::{Counters, Wipe};
use crate::search::policy::Policy;
use crate::search::signals::{Listed, MoveCode, Play};

const _: () = assert!(CONTINUATION_STRIDE == 1 + 4 + 16);

/// A move's place in each table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Addresses {
    /// By play, and by whether the other side attacks each of its two squares.
    quiet: Bits<12>,
    /// By play and victim.
    noisy: Bits<13>,
    /// By play, and by the play of one ply before or of two.
    after_last: Bits<CONTINUATION_BITS>,
    after_earlier: Bits<CONTINUATION_BITS>,
    is_quiet: Bit,
    /// Which of those two apply.
    continues: Bits<2>,
}

#[derive(LogicBlock, Default)]
struct Addressing {
    question: Signal<In, HistoryQuestion>,
    addresses: Signal<Out, Addresses>,

    mv: Signal<Local, Listed>,
    code: Signal<Local, MoveCode>,
    play: Signal<Local, Play>,
    earlier: [Signal<Local, Bits<CONTINUATION_BITS>>; 2],
}

impl Logic for Addressing {
    #[hdl_gen]
    fn update(&mut self) {
        self.mv.next = self.question.val().mv;
        self.code.next = self.mv.val().code;
        self.play.next = ((bit_cast::<10, 3>(self.mv.val().kind) << 6)
            | bit_cast::<10, 6>(self.code.val().get_bits::<6>(6)))
        .replace_bit(9, self.question.val().is_black);
        self.addresses.next.quiet = bit_cast::<12, 10>(self.play.val())
            .replace_bit(10, self.mv.val().from_attacked)
            .replace_bit(11, self.mv.val().to_attacked);
        self.addresses.next.noisy =
            (bit_cast::<13, 3>(self.mv.val().victim) << 10) | bit_cast::<13, 10>(self.play.val());

        self.earlier[0].next = bit_cast::<14, 10>(self.question.val().last_play);
        self.earlier[1].next = bit_cast::<14, 10>(self.question.val().earlier_play);
        for i in 0..2 {
            self.earlier[i].next =
                self.earlier[i].val() + (self.earlier[i].val() << 2) + (self.earlier[i].val() << 4);
            self.earlier[i].next = self.earlier[i].val() ^ bit_cast::<14, 10>(self.play.val());
        }
        self.addresses.next.after_last = self.earlier[0].val();
        self.addresses.next.after_earlier = self.earlier[1].val();
        self.addresses.next.is_quiet = self.mv.val().is_quiet;
        self.addresses.next.continues = bits::<2>(0)
            .replace_bit(
                0,
                self.mv.val().is_quiet && self.question.val().last_play.any(),
            )
            .replace_bit(
                1,
                self.mv.val().is_quiet && self.question.val().earlier_play.any(),
            );
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Update {
    question: HistoryQuestion,
    size: Bits<13>,
    is_negative: Bit,
}

/// What the searches have learned of moves. A lesson takes a cycle in which the scorer asks nothing.
#[derive(LogicBlock, Default)]
pub(super) struct Histories {
    pub clock: Signal<In, Clock>,
    pub policy: Signal<In, Policy>,
    pub wipe: Signal<In, Wipe>,
    pub lesson: Signal<In, Lesson>,
    pub asks: Signal<In, Bit>,
    pub question: Signal<In, HistoryQuestion>,
    /// Four cycles later, in two's complement.
    pub history: Signal<Out, Bits<18>>,

    growth: Product,
    late_lesson: Delay<Lesson, 2>,
    bonus: DFF<Bits<19>>,
    updates: Fifo<Update>,
    addressing: Addressing,
    addresses: DFF<Addresses>,
    is_updating: DFF<Bit>,
    current: DFF<Update>,
    quiet: Counters<{ QUIET_BITS[0] }, { QUIET_BITS[1] }, 15, 0, 14>,
    noisy: Counters<{ NOISY_BITS[0] }, { NOISY_BITS[1] }, 9, 6, 14>,
    /// For one ply back and for two, or with small tables none.
    continuations: Vec<Counters<CONTINUATION_BITS, CONTINUATION_BITS, 9, 6, 14>>,
    late_addresses: Delay<Addresses, 2>,
    sum: DFF<Bits<18>>,

    after: [Signal<Local, Bits<CONTINUATION_BITS>>; 2],
    continues: Signal<Local, Bits<2>>,
    continued: Signal<Local, Bits<2>>,
    part: Signal<Local, Bits<18>>,
    total: Signal<Local, Bits<18>>,
    nearly_full: Fixed<5, { FIFO_DEPTH as u64 - 2 }>,
}

of_size!(Histories, |size| quiet, noisy, continuations: (0..2).filter(|_| size.has_every_history()).map(|_| Counters::of(size)).collect());

impl Logic for Histories {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            growth,
            late_lesson,
            bonus,
            updates,
            addresses,
            is_updating,
            current
        );
        clock!(self, clock, quiet, noisy, late_addresses, sum);

        // A lesson's bonus. One that finds the queue full is lost, which does little harm.
        self.late_lesson.inlet.next = self.lesson.val();
        self.growth.a.next = self.policy.val().history_growth;
        self.growth.b.next = bit_cast::<16, 7>(self.lesson.val().depth);
        self.bonus.d.next = self.growth.product.val().get_bits::<19>(0)
            - bit_cast::<19, 16>(self.policy.val().history_offset);
        self.updates.push.next = self.late_lesson.outlet.val().valid
            && self.updates.level.val() < self.nearly_full.val();
        self.updates.item.next.question = self.late_lesson.outlet.val().question;
        self.updates.item.next.is_negative = self.late_lesson.outlet.val().is_blame;
        if self.bonus.q.val().get_bit(18) {
            self.updates.item.next.size = 0.into();
        } else if self.bonus.q.val() > bit_cast::<19, 16>(self.policy.val().history_most) {
            self.updates.item.next.size = bit_cast::<13, 16>(self.policy.val().history_most);
        } else {
            self.updates.item.next.size = self.bonus.q.val().get_bits::<13>(0);
        }

        self.updates.outlet.ready.next = !self.asks.val();
        self.is_updating.d.next = self.updates.outlet.valid.val() && !self.asks.val();
        self.current.d.next = self.updates.outlet.data.val();
        self.addressing.question.next = self.updates.outlet.data.val().question;
        if self.asks.val() {
            self.addressing.question.next = self.question.val();
        }
        self.addresses.d.next = self.addressing.addresses.val();

        self.quiet.address.next = self.addresses.q.val().quiet;
        self.noisy.address.next = self.addresses.q.val().noisy;
        self.quiet.updates.next = self.is_updating.q.val() && self.addresses.q.val().is_quiet;
        self.noisy.updates.next = self.is_updating.q.val() && !self.addresses.q.val().is_quiet;
        self.quiet.size.next = self.current.q.val().size;
        self.noisy.size.next = self.current.q.val().size;
        self.quiet.is_negative.next = self.current.q.val().is_negative;
        self.noisy.is_negative.next = self.current.q.val().is_negative;
        self.quiet.wipe.next = self.wipe.val();
        self.noisy.wipe.next = self.wipe.val();
        self.late_addresses.inlet.next = self.addresses.q.val();
        self.total.next = self.noisy.value.val();
        if self.late_addresses.outlet.val().is_quiet {
            self.total.next = self.quiet.value.val();
        }

        self.after[0].next = self.addresses.q.val().after_last;
        self.after[1].next = self.addresses.q.val().after_earlier;
        self.continues.next = self.addresses.q.val().continues;
        self.continued.next = self.late_addresses.outlet.val().continues;
        self.part.next = 0.into();
        for i in 0..self.continuations.len() {
            self.continuations[i].clock.next = self.clock.val();
            self.continuations[i].wipe.next = self.wipe.val();
            self.continuations[i].address.next = self.after[i].val();
            self.continuations[i].updates.next =
                self.is_updating.q.val() && self.continues.val().get_bit(i);
            self.continuations[i].size.next = self.current.q.val().size;
            self.continuations[i].is_negative.next = self.current.q.val().is_negative;
            self.part.next = 0.into();
            if self.continued.val().get_bit(i) {
                self.part.next = self.continuations[i].value.val();
            }
            self.total.next = self.total.val() + self.part.val();
        }
        self.sum.d.next = self.total.val();
        self.history.next = self.sum.q.val();
    }
}
