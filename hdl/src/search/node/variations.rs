use cellchess_protocol::job::layout::variation::{LAP_BITS, MAX_MOVES, SLOT_BITS};
use rust_hdl::prelude::*;

use crate::parts::Fixed;
use crate::search::signals::node::Line;
use crate::search::step::Step;

const SERIAL_BITS: usize = SLOT_BITS + LAP_BITS;
const LINE_BITS: usize = SERIAL_BITS + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Link {
    code: Bits<16>,
    rest: Line,
    lap: Bits<LAP_BITS>,
}

/// Keeps principal variations as linked lists, in a ring of moves.
///
/// A triangular table would copy a whole line for each better move. Here that move is one write,
/// which points to its child's line and costs no cycle. Nothing is ever freed: a line that the ring
/// has overtaken just ends early.
#[derive(LogicBlock, Default)]
pub(crate) struct Variations {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub loaded: Signal<In, Bit>,
    /// The present node's.
    pub line: Signal<In, Line>,

    /// In `unmake`: put the move `code` before it, which gives `joined`.
    pub joins: Signal<In, Bit>,
    pub code: Signal<In, Bits<16>>,
    pub joined: Signal<Out, Line>,

    /// In `recite`: the root's line has another move, which is `item` from then on.
    pub has_move: Signal<Out, Bit>,
    pub item: Signal<Out, Bits<16>>,

    ring: RAM<Link, SLOT_BITS>,
    serial: DFF<Bits<SERIAL_BITS>>,
    cursor: DFF<Line>,
    recited: DFF<Bits<5>>,
    last_code: DFF<Bits<16>>,

    link: Signal<Local, Link>,
    next_cursor: Signal<Local, Line>,
    lap_at: Fixed<4, { SLOT_BITS as u64 }>,
    present: Fixed<LINE_BITS, { 1 << SERIAL_BITS }>,
    max_moves: Fixed<5, { MAX_MOVES as u64 }>,
}

impl Logic for Variations {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, serial, cursor, recited, last_code);
        self.joined.next =
            self.present.val() | bit_cast::<LINE_BITS, SERIAL_BITS>(self.serial.q.val());
        self.ring.write_clock.next = self.clock.val();
        self.ring.write_enable.next = self.joins.val();
        self.ring.write_address.next = self.serial.q.val().get_bits::<SLOT_BITS>(0);
        self.ring.write_data.next.code = self.code.val();
        self.ring.write_data.next.rest = self.line.val();
        self.ring.write_data.next.lap = self
            .serial
            .q
            .val()
            .get_bits::<LAP_BITS>(self.lap_at.val().index());
        if self.loaded.val() {
            self.serial.d.next = 0.into();
        } else if self.joins.val() {
            self.serial.d.next = self.serial.q.val() + 1;
        }

        self.next_cursor.next = self.cursor.q.val();
        if self.step.val().review {
            self.next_cursor.next = self.line.val();
            self.recited.d.next = 0.into();
        }
        self.cursor.d.next = self.next_cursor.val();
        self.ring.read_clock.next = self.clock.val();
        self.ring.read_address.next = self.next_cursor.val().get_bits::<SLOT_BITS>(0);
        self.link.next = self.ring.read_data.val();
        self.has_move.next = (self.cursor.q.val() & self.present.val()).any()
            && self.link.val().lap
                == self
                    .cursor
                    .q
                    .val()
                    .get_bits::<LAP_BITS>(self.lap_at.val().index())
            && self.recited.q.val() != self.max_moves.val();
        self.item.next = self.last_code.q.val();
        if self.step.val().recite {
            self.last_code.d.next = self.link.val().code;
            self.cursor.d.next = self.link.val().rest;
            self.recited.d.next = self.recited.q.val() + 1;
        }
    }
}
