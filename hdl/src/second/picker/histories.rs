use cellchess_protocol::second::layout::{CONTINUATION_BITS, CONTINUATION_STRIDE};
use rust_hdl::prelude::*;

use super::signals::{HistoryQuestion, Lesson};
use crate::parts::{Delay, FIFO_DEPTH, Fifo, Fixed, Product};
use crate::second::memory::{Counters, Wipe};
use crate::second::policy::Policy;
use crate::second::signals::{Listed, MoveCode, Play};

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
    has_last: Bit,
    has_earlier: Bit,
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
        self.addresses.next.has_last = self.question.val().last_play.any();
        self.addresses.next.has_earlier = self.question.val().earlier_play.any();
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
    quiet: Counters<12, 15, 0, 14>,
    noisy: Counters<13, 9, 6, 14>,
    after_last: Counters<CONTINUATION_BITS, 9, 6, 14>,
    after_earlier: Counters<CONTINUATION_BITS, 9, 6, 14>,
    late_addresses: Delay<Addresses, 2>,
    sum: DFF<Bits<18>>,

    parts: [Signal<Local, Bits<18>>; 3],
    nearly_full: Fixed<5, { FIFO_DEPTH as u64 - 2 }>,
}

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
        clock!(
            self,
            clock,
            quiet,
            noisy,
            after_last,
            after_earlier,
            late_addresses,
            sum
        );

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
        self.after_last.address.next = self.addresses.q.val().after_last;
        self.after_earlier.address.next = self.addresses.q.val().after_earlier;
        self.noisy.updates.next = self.is_updating.q.val() && !self.addresses.q.val().is_quiet;
        self.quiet.updates.next = self.is_updating.q.val() && self.addresses.q.val().is_quiet;
        self.after_last.updates.next = self.is_updating.q.val()
            && self.addresses.q.val().is_quiet
            && self.addresses.q.val().has_last;
        self.after_earlier.updates.next = self.is_updating.q.val()
            && self.addresses.q.val().is_quiet
            && self.addresses.q.val().has_earlier;
        self.quiet.size.next = self.current.q.val().size;
        self.noisy.size.next = self.current.q.val().size;
        self.after_last.size.next = self.current.q.val().size;
        self.after_earlier.size.next = self.current.q.val().size;
        self.quiet.is_negative.next = self.current.q.val().is_negative;
        self.noisy.is_negative.next = self.current.q.val().is_negative;
        self.after_last.is_negative.next = self.current.q.val().is_negative;
        self.after_earlier.is_negative.next = self.current.q.val().is_negative;
        self.quiet.wipe.next = self.wipe.val();
        self.noisy.wipe.next = self.wipe.val();
        self.after_last.wipe.next = self.wipe.val();
        self.after_earlier.wipe.next = self.wipe.val();

        self.late_addresses.inlet.next = self.addresses.q.val();
        self.parts[0].next = self.noisy.value.val();
        self.parts[1].next = 0.into();
        self.parts[2].next = 0.into();
        if self.late_addresses.outlet.val().is_quiet {
            self.parts[0].next = self.quiet.value.val();
            if self.late_addresses.outlet.val().has_last {
                self.parts[1].next = self.after_last.value.val();
            }
            if self.late_addresses.outlet.val().has_earlier {
                self.parts[2].next = self.after_earlier.value.val();
            }
        }
        self.sum.d.next = self.parts[0].val() + self.parts[1].val() + self.parts[2].val();
        self.history.next = self.sum.q.val();
    }
}
