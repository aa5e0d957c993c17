use cellchess_protocol::job::layout::header;
use rust_hdl::prelude::*;

use super::header::{HEADER_BITS, HeaderFields};
use crate::parts::{Fixed, Lowest, Source, Zero, inputs};
use crate::search::array::{Answer, Booking, Change, Pass, Question, Status, YellowWrite};
use crate::search::memory::{EarlierKey, Wipe};
use crate::search::rules::Rules;
use crate::search::signals::{Job, SearchNumber, SearchSet, Token};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Part {
    Header,
    Square,
    AwaitSquare,
    Yellow,
    KeyByte,
    Key,
    Whole,
}

/// Reads one job at a time. It sets the root up square by square, through the array.
#[derive(LogicBlock, Default)]
pub(crate) struct Loader {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub wipe: Signal<In, Wipe>,
    pub job_byte: Signal<In, Bits<8>>,
    pub job_last: Signal<In, Bit>,
    pub job_valid: Signal<In, SearchSet>,
    pub job_ready: Signal<Out, SearchSet>,

    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub root: Signal<Out, Status>,
    pub yellow_write: Signal<Out, YellowWrite>,
    pub earlier_keys: Source<EarlierKey>,
    pub loaded: Signal<Out, Token>,
    pub job: Signal<Out, Job>,

    /// The byte in hand. After a job's last, the rest goes on without any, so a short job cannot hang.
    data: DFF<Bits<8>>,
    has_byte: DFF<Bit>,
    has_ended: DFF<Bit>,
    search: DFF<SearchNumber>,
    part: DFF<Part>,
    count: DFF<Bits<6>>,
    raw_header: DFF<Bits<HEADER_BITS>>,
    offers: DFF<Bit>,
    yellow_hash: DFF<Bits<16>>,
    key: DFF<Bits<32>>,
    keys: DFF<Bits<6>>,
    fields: HeaderFields,
    addressed: Lowest,

    asked: Signal<Local, Pass>,
    yellow: Signal<Local, Bits<8>>,
    nothing: Zero<Pass>,
    last_of_header: Fixed<6, { header::BYTES as u64 - 1 }>,
    top_byte: Fixed<7, { HEADER_BITS as u64 - 8 }>,
}

inputs!(for Loader: clock, rules, wipe, job_byte, job_last, job_valid, passes.ready, answer,
    earlier_keys.ready);

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, data, has_byte, has_ended, search, part, count, raw_header, offers
        );
        dff_setup!(self, clock, yellow_hash, key, keys);
        self.addressed.set.next = self.job_valid.val();
        self.job_ready.next = 0.into();
        if !self.has_byte.q.val() && !self.has_ended.q.val() {
            self.job_ready.next = 0xff.into();
            if self.job_valid.val().any() {
                self.data.d.next = self.job_byte.val();
                self.has_byte.d.next = true;
                self.has_ended.d.next = self.job_last.val();
                self.search.d.next = self.addressed.member.val();
            }
        }
        self.fields.rules.next = self.rules.val();
        self.fields.raw.next = self.raw_header.q.val();
        self.root.next = self.fields.status.val();
        self.job.next = self.fields.job.val();
        self.job.next.yellow_hash = self.yellow_hash.q.val();
        self.job.next.earlier_keys = self.keys.q.val();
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
        self.passes.data.next.booking = Booking::Landed;
        self.passes.data.next.question = Question::Loaded;
        if self.passes.ready.val() {
            self.offers.d.next = false;
        }

        self.yellow.next = 0.into();
        if self.fields.has_yellow.val() {
            self.yellow.next = self.data.q.val();
        }
        self.yellow_write.next.valid = self.part.q.val() == Part::Yellow;
        self.yellow_write.next.search = self.search.q.val();
        self.yellow_write.next.rank = self.count.q.val().get_bits::<3>(0);
        self.yellow_write.next.files = self.yellow.val();
        self.earlier_keys.valid.next = self.part.q.val() == Part::Key;
        self.earlier_keys.data.next.search = self.search.q.val();
        self.earlier_keys.data.next.place = self.keys.q.val();
        self.earlier_keys.data.next.key = self.key.q.val();
        // No job begins while the histories are being wiped.
        self.loaded.next.valid = self.part.q.val() == Part::Whole && !self.wipe.val().valid;
        self.loaded.next.search = self.search.q.val();

        if self.has_byte.q.val() || self.has_ended.q.val() {
            match self.part.q.val() {
                Part::Header => {
                    self.raw_header.d.next = (self.raw_header.q.val() >> 8)
                        | (bit_cast::<HEADER_BITS, 8>(self.data.q.val()) << self.top_byte.val());
                    self.has_byte.d.next = false;
                    self.count.d.next = self.count.q.val() + 1;
                    self.yellow_hash.d.next = 0.into();
                    self.keys.d.next = 0.into();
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
                        self.has_byte.d.next = !self.count.q.val().get_bit(0);
                        self.count.d.next = self.count.q.val() + 1;
                        self.part.d.next = Part::Square;
                        if self.count.q.val() == 63 {
                            self.part.d.next = Part::Yellow;
                        }
                    }
                }
                Part::Yellow => {
                    if self.fields.has_yellow.val() {
                        self.has_byte.d.next = false;
                    }
                    self.yellow_hash.d.next = (self.yellow_hash.q.val() << 5)
                        + self.yellow_hash.q.val()
                        + bit_cast::<16, 8>(self.yellow.val());
                    self.count.d.next = self.count.q.val() + 1;
                    if self.count.q.val().get_bits::<3>(0).all() {
                        self.part.d.next = Part::KeyByte;
                    }
                }
                Part::KeyByte => {
                    self.key.d.next =
                        (self.key.q.val() >> 8) | (bit_cast::<32, 8>(self.data.q.val()) << 24);
                    self.has_byte.d.next = false;
                    self.count.d.next = self.count.q.val() + 1;
                    if !self.has_byte.q.val() {
                        self.part.d.next = Part::Whole;
                    } else if self.count.q.val().get_bits::<2>(0).all() {
                        self.part.d.next = Part::Key;
                    }
                }
                Part::Key => {
                    if self.earlier_keys.ready.val() {
                        self.keys.d.next = self.keys.q.val() + 1;
                        self.part.d.next = Part::KeyByte;
                    }
                }
                Part::Whole => {
                    if self.loaded.val().valid {
                        self.has_ended.d.next = false;
                        self.count.d.next = 0.into();
                        self.part.d.next = Part::Header;
                    }
                }
            }
        }
    }
}
