//! What men are worth in an exchange.

use cellchess_protocol::job::layout::{KING, PAWN, VALUE_TABLE};
use cellchess_protocol::search::PRICELESS;
use rust_hdl::prelude::*;

use super::rules::Rules;
use super::signals::{Listed, MoveCode};
use crate::array::Kind;
use crate::parts::{Fixed, TableWrite};

type Priceless = Fixed<16, { PRICELESS as u64 }>;

/// A copy of the loaded table. It answers in a cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Worths {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub write: Signal<In, TableWrite>,
    pub kind: Signal<In, Kind>,
    pub worth: Signal<Out, Bits<16>>,

    memory: RAM<Bits<12>, 3>,
    is_royal: DFF<Bit>,
    first_address: Fixed<12, { VALUE_TABLE as u64 }>,
    king: Fixed<3, { KING as u64 }>,
    priceless: Priceless,
}

impl Logic for Worths {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, is_royal);
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.write.val().valid
            && (self.write.val().address >> 3) == (self.first_address.val() >> 3);
        self.memory.write_address.next = bit_cast::<3, 12>(self.write.val().address);
        self.memory.write_data.next = bit_cast::<12, 16>(self.write.val().word);
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.kind.val();
        self.is_royal.d.next = self.rules.val().has_royal && self.kind.val() == self.king.val();
        self.worth.next = bit_cast::<16, 12>(self.memory.read_data.val());
        if self.is_royal.q.val() {
            self.worth.next = self.priceless.val();
        }
    }
}

/// What a move gains at once, and what the man is worth that it lands. Both take three cycles.
#[derive(LogicBlock, Default)]
pub(super) struct Gain {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub write: Signal<In, TableWrite>,
    pub mv: Signal<In, Listed>,
    pub gain: Signal<Out, Bits<16>>,
    pub landed: Signal<Out, Bits<16>>,

    victim: Worths,
    lifted: Worths,
    lands: Worths,
    is_priceless: DFF<Bit>,
    taken: DFF<Bits<16>>,
    promoted: DFF<Bits<16>>,
    worth: DFF<Bits<16>>,
    sum: DFF<Bits<16>>,
    late_worth: DFF<Bits<16>>,

    code: Signal<Local, MoveCode>,
    pawn: Fixed<3, { PAWN as u64 }>,
    priceless: Priceless,
}

impl Logic for Gain {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            victim,
            lifted,
            lands,
            is_priceless,
            taken,
            promoted,
            worth,
            sum,
            late_worth
        );
        self.victim.rules.next = self.rules.val();
        self.lifted.rules.next = self.rules.val();
        self.lands.rules.next = self.rules.val();
        self.victim.write.next = self.write.val();
        self.lifted.write.next = self.write.val();
        self.lands.write.next = self.write.val();

        self.code.next = self.mv.val().code;
        self.victim.kind.next = self.mv.val().victim;
        if self.mv.val().in_passing {
            self.victim.kind.next = self.pawn.val();
        }
        self.lifted.kind.next = self.mv.val().kind;
        self.lands.kind.next = self.mv.val().kind;
        if self.code.val().get_bits::<3>(12).any() {
            self.lands.kind.next = self.code.val().get_bits::<3>(12);
        }
        self.is_priceless.d.next = self.mv.val().is_priceless;

        self.taken.d.next = self.victim.worth.val();
        if self.is_priceless.q.val() {
            self.taken.d.next = self.victim.worth.val() + self.priceless.val();
        }
        self.promoted.d.next = self.lands.worth.val() - self.lifted.worth.val();
        self.worth.d.next = self.lands.worth.val();

        self.sum.d.next = self.taken.q.val();
        if !self.promoted.q.val().get_bit(15) {
            self.sum.d.next = self.taken.q.val() + self.promoted.q.val();
        }
        self.late_worth.d.next = self.worth.q.val();
        self.gain.next = self.sum.q.val();
        self.landed.next = self.late_worth.q.val();
    }
}
