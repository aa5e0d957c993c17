use cellchess_protocol::job::layout::header;
use rust_hdl::prelude::*;

use super::header::{HEADER_BITS, HeaderFields, JobHeader};
use crate::array::{Code, Square};
use crate::parts::Fixed;

/// The part of a job that comes next.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Part {
    Header,
    Board,
    Marks,
    Keys,
    /// The job runs.
    Nothing,
}

/// One rank of the squares that a job marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct MarkedRank {
    pub valid: Bit,
    pub rank: Bits<3>,
    pub files: Bits<8>,
}

/// The key of a position before the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Earlier {
    pub valid: Bit,
    /// How many have come, this one included, which is how many plies back it lies.
    pub count: Bits<4>,
    pub key: Bits<32>,
}

/// Reads a job at a byte a cycle, and its board at a square a cycle.
#[derive(LogicBlock, Default)]
pub(crate) struct Loader {
    pub clock: Signal<In, Clock>,
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    /// The core cannot start a job yet.
    pub held: Signal<In, Bit>,
    /// The report has gone.
    pub finished: Signal<In, Bit>,
    pub idle: Signal<Out, Bit>,
    pub loaded: Signal<Out, Bit>,

    pub header: Signal<Out, JobHeader>,
    /// The header is coming in, so counts and keys start again.
    pub starting: Signal<Out, Bit>,
    pub placing: Signal<Out, Bit>,
    pub square: Signal<Out, Square>,
    pub code: Signal<Out, Code>,
    pub marks: Signal<Out, MarkedRank>,
    pub earlier: Signal<Out, Earlier>,

    part: DFF<Part>,
    count: DFF<Bits<6>>,
    raw_header: DFF<Bits<HEADER_BITS>>,
    /// The link is far away, so what it sends is registered before it goes on.
    recent: DFF<Bits<32>>,
    keys: DFF<Bits<4>>,
    key_is_whole: DFF<Bit>,
    square_due: DFF<Bit>,
    due_square: DFF<Square>,
    done: DFF<Bit>,
    fields: HeaderFields,

    taking: Signal<Local, Bit>,
    last_of_header: Fixed<6, { header::BYTES as u64 - 1 }>,
    top_byte: Fixed<7, { HEADER_BITS as u64 - 8 }>,
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, part, count, raw_header, recent, keys);
        dff_setup!(self, clock, key_is_whole, square_due, due_square, done);
        self.fields.raw.next = self.raw_header.q.val();
        self.header.next = self.fields.header.val();
        self.starting.next = self.part.q.val() == Part::Header;
        self.idle.next = self.starting.val() && !self.count.q.val().any() && !self.held.val();
        // A byte of the board holds two squares, so it stays for two cycles.
        self.ready.next = !self.held.val()
            && self.part.q.val() != Part::Nothing
            && (self.part.q.val() != Part::Board || self.count.q.val().get_bit(0));
        self.taking.next = self.valid.val() && !self.held.val();

        self.marks.next.valid = self.part.q.val() == Part::Marks;
        self.marks.next.rank = self.count.q.val().get_bits::<3>(0);
        self.marks.next.files = self.data.val();
        self.key_is_whole.d.next = false;
        self.square_due.d.next = false;
        self.due_square.d.next = self.count.q.val();
        self.done.d.next = self.valid.val() && self.ready.val() && self.last.val();
        if self.taking.val() {
            self.count.d.next = self.count.q.val() + 1;
            self.recent.d.next =
                (self.recent.q.val() >> 8) | (bit_cast::<32, 8>(self.data.val()) << 24);
            match self.part.q.val() {
                Part::Header => {
                    self.raw_header.d.next = (self.raw_header.q.val() >> 8)
                        | (bit_cast::<HEADER_BITS, 8>(self.data.val()) << self.top_byte.val());
                    self.keys.d.next = 0.into();
                    if self.count.q.val() == self.last_of_header.val() {
                        self.count.d.next = 0.into();
                        self.part.d.next = Part::Board;
                    }
                }
                Part::Board => {
                    self.square_due.d.next = true;
                    if self.count.q.val().all() && self.header.val().marks {
                        self.part.d.next = Part::Marks;
                    } else if self.count.q.val().all() {
                        self.part.d.next = Part::Keys;
                    }
                }
                Part::Marks => {
                    if self.count.q.val() == 7 {
                        self.part.d.next = Part::Keys;
                    }
                }
                _ => {
                    if self.count.q.val().get_bits::<2>(0) == 3 {
                        self.keys.d.next = self.keys.q.val() + 1;
                        self.key_is_whole.d.next = true;
                    }
                }
            }
            if self.ready.val() && self.last.val() {
                self.part.d.next = Part::Nothing;
            }
        }
        if self.finished.val() {
            self.count.d.next = 0.into();
            self.part.d.next = Part::Header;
        }

        self.loaded.next = self.done.q.val();
        self.placing.next = self.square_due.q.val();
        self.square.next = self.due_square.q.val();
        if self.due_square.q.val().get_bit(0) {
            self.code.next = self.recent.q.val().get_bits::<4>(28);
        } else {
            self.code.next = self.recent.q.val().get_bits::<4>(24);
        }
        self.earlier.next.valid = self.key_is_whole.q.val();
        self.earlier.next.count = self.keys.q.val();
        self.earlier.next.key = self.recent.q.val();
    }
}
