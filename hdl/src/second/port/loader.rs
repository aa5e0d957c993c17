use cellchess_protocol::second::layout::header;
use rust_hdl::prelude::*;

use super::header::{HEADER_BITS, HeaderFields};
use crate::parts::{Fixed, Lowest, Source, Zero};
use crate::second::array::{Answer, Change, Pass, Question, Status, YellowWrite};
use crate::second::signals::{Job, SearchNumber, SearchSet, Token};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Part {
    Header,
    Square,
    AwaitSquare,
    Yellow,
    Rest,
    Survey,
}

/// Reads one job at a time. It sets the root up square by square, through the array, and then asks
/// about it as if a move had led there.
#[derive(LogicBlock, Default)]
pub(crate) struct Loader {
    pub clock: Signal<In, Clock>,
    pub job_byte: Signal<In, Bits<8>>,
    pub job_last: Signal<In, Bit>,
    pub job_valid: Signal<In, SearchSet>,
    pub job_ready: Signal<Out, SearchSet>,

    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub root: Signal<Out, Status>,
    pub yellow_write: Signal<Out, YellowWrite>,
    pub loaded: Signal<Out, Token>,
    pub job: Signal<Out, Job>,

    /// The byte in hand. A job's last stays until the end, so that a short job cannot hang.
    data: DFF<Bits<8>>,
    has_byte: DFF<Bit>,
    is_last: DFF<Bit>,
    search: DFF<SearchNumber>,
    part: DFF<Part>,
    count: DFF<Bits<6>>,
    raw_header: DFF<Bits<HEADER_BITS>>,
    offers: DFF<Bit>,
    fields: HeaderFields,
    addressed: Lowest,

    asked: Signal<Local, Pass>,
    nothing: Zero<Pass>,
    last_of_header: Fixed<6, { header::BYTES as u64 - 1 }>,
    top_byte: Fixed<7, { HEADER_BITS as u64 - 8 }>,
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, data, has_byte, is_last, search, part, count, raw_header, offers
        );
        self.addressed.set.next = self.job_valid.val();
        self.job_ready.next = 0.into();
        if !self.has_byte.q.val() {
            self.job_ready.next = 0xff.into();
            self.data.d.next = self.job_byte.val();
            self.is_last.d.next = self.job_last.val();
            self.has_byte.d.next = self.job_valid.val().any();
            self.search.d.next = self.addressed.member.val();
        }
        self.fields.raw.next = self.raw_header.q.val();
        self.root.next = self.fields.status.val();
        self.job.next = self.fields.job.val();
        self.asked.next = self.answer.val().pass;

        self.passes.valid.next = self.offers.q.val();
        self.passes.data.next = self.nothing.val();
        self.passes.data.next.search = self.search.q.val();
        self.passes.data.next.square = self.count.q.val();
        self.passes.data.next.code = self.data.q.val().get_bits::<4>(0);
        if self.count.q.val().get_bit(0) {
            self.passes.data.next.code = self.data.q.val().get_bits::<4>(4);
        }
        self.passes.data.next.change = Change::SetUp;
        self.passes.data.next.question = Question::Loaded;
        if self.part.q.val() == Part::Survey {
            self.passes.data.next.change = Change::Keep;
            self.passes.data.next.question = Question::KingEnPrise;
        }
        if self.passes.ready.val() {
            self.offers.d.next = false;
        }

        self.loaded.next.valid = self.part.q.val() == Part::Survey;
        self.loaded.next.search = self.search.q.val();
        self.yellow_write.next.valid = self.part.q.val() == Part::Yellow && self.has_byte.q.val();
        self.yellow_write.next.search = self.search.q.val();
        self.yellow_write.next.rank = self.count.q.val().get_bits::<3>(0);
        self.yellow_write.next.files = 0.into();
        if self.fields.has_yellow.val() {
            self.yellow_write.next.files = self.data.q.val();
        }

        if self.has_byte.q.val() {
            match self.part.q.val() {
                Part::Header => {
                    self.raw_header.d.next = (self.raw_header.q.val() >> 8)
                        | (bit_cast::<HEADER_BITS, 8>(self.data.q.val()) << self.top_byte.val());
                    self.has_byte.d.next = self.is_last.q.val();
                    self.count.d.next = self.count.q.val() + 1;
                    if self.count.q.val() == self.last_of_header.val() {
                        self.count.d.next = 0.into();
                        self.part.d.next = Part::Square;
                    }
                }
                Part::Square => {
                    self.offers.d.next = true;
                    self.part.d.next = Part::AwaitSquare;
                }
                Part::AwaitSquare => {
                    if self.asked.val().valid && self.asked.val().question == Question::Loaded {
                        self.has_byte.d.next =
                            self.is_last.q.val() || !self.count.q.val().get_bit(0);
                        self.count.d.next = self.count.q.val() + 1;
                        self.part.d.next = Part::Square;
                        if self.count.q.val().all() {
                            self.part.d.next = Part::Yellow;
                        }
                    }
                }
                Part::Yellow => {
                    self.has_byte.d.next = self.is_last.q.val() || !self.fields.has_yellow.val();
                    self.count.d.next = self.count.q.val() + 1;
                    if self.count.q.val() == 7 {
                        self.part.d.next = Part::Rest;
                    }
                }
                Part::Rest => {
                    self.has_byte.d.next = self.is_last.q.val();
                    if self.is_last.q.val() {
                        self.offers.d.next = true;
                        self.part.d.next = Part::Survey;
                    }
                }
                Part::Survey => {
                    if self.passes.ready.val() {
                        self.has_byte.d.next = false;
                        self.count.d.next = 0.into();
                        self.part.d.next = Part::Header;
                    }
                }
            }
        }
    }
}
