use cellchess_protocol::job::layout::{CHEAPER_TABLE, KING};
use rust_hdl::prelude::*;

use super::signals::{ListRequest, Listing};
use crate::array::Kind;
use crate::parts::{Fixed, Source, TableWrite, WideWalker, Zero, of_size};
use crate::search::array::{Change, Pass, Question};
use crate::search::queue::Queue;
use crate::search::rules::Rules;
use crate::search::signals::KindSet;

/// Asks the first questions of each list, which are a set that it walks through.
///
/// | Member | Asks | For |
/// |---|---|---|
/// | 0 | `Men` | quiet moves |
/// | 1, 2 | `Capturers`, `Pushers` | noisy moves |
/// | 3 | `Attacked` | quiet moves, and the table's |
/// | 4 to 8 | the castlings, `Captures`, `NoisyMoves`, `QuietMoves` | the table's move |
/// | 9 to 14, 17 to 22 | `Unsafe` and `Checks`, for each kind | the order of quiet moves |
/// | 36, 37 | the castlings, once all is known that orders them | quiet moves |
#[derive(LogicBlock, Default)]
pub(super) struct Opener {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, ListRequest>,
    pub passes: Source<Pass>,

    requests: Queue<ListRequest>,
    questions: WideWalker<ListRequest>,
    /// By kind number.
    cheaper: [DFF<KindSet>; 8],
    pass: DFF<Pass>,

    castlings: Signal<Local, Bits<64>>,
    number: Signal<Local, Bits<5>>,
    kind: Signal<Local, Kind>,
    asking: Signal<Local, Pass>,
    nothing: Zero<Pass>,
    cheaper_table: Fixed<12, { CHEAPER_TABLE as u64 }>,
    king: Fixed<3, { KING as u64 }>,
}

of_size!(Opener: requests);

impl Logic for Opener {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, requests, questions);
        dff_setup!(self, clock, pass);
        Source::<ListRequest>::join(&mut self.requests.outlet, &mut self.questions.inlet);
        self.requests.push.next = self.request.val().listing != Listing::Nothing;
        self.requests.item.next = self.request.val();
        self.questions.closes.next = false;
        self.castlings.next = bit_cast::<64, 2>(self.requests.outlet.data.val().wings) << 4;
        match self.requests.outlet.data.val().listing {
            Listing::Quiet => self.questions.set.next = (self.castlings.val() << 32) | 0x7e_7e09,
            Listing::TableMove => self.questions.set.next = self.castlings.val() | 0x01c8,
            _ => self.questions.set.next = 0b110.into(),
        }

        self.kind.next = self.questions.member.val().get_bits::<3>(0);
        self.asking.next = self.nothing.val();
        self.asking.next.valid = self.questions.outlet.valid.val();
        self.asking.next.search = self.questions.outlet.data.val().search;
        self.asking.next.ply = self.questions.outlet.data.val().ply;
        self.asking.next.square = self.questions.outlet.data.val().square;
        self.asking.next.code = bit_cast::<4, 3>(self.kind.val());
        for i in 0..8 {
            self.cheaper[i].clock.next = self.clock.val();
            self.cheaper[i].d.next = self.cheaper[i].q.val();
            if self.table_write.val().valid
                && (self.table_write.val().address ^ self.cheaper_table.val()).index() == i
            {
                self.cheaper[i].d.next = bit_cast::<6, 16>(self.table_write.val().word);
            }
            if self.kind.val().index() == i {
                self.asking.next.kinds = self.cheaper[i].q.val();
            }
        }
        // No square is any worse for a royal than another that is attacked.
        if self.rules.val().has_royal && self.kind.val() == self.king.val() {
            self.asking.next.kinds = 63.into();
        }

        self.number.next = self.questions.member.val().get_bits::<5>(0);
        match self.number.val().index() {
            0 => self.asking.next.question = Question::Men,
            1 => self.asking.next.question = Question::Capturers,
            2 => self.asking.next.question = Question::Pushers,
            3 => self.asking.next.question = Question::Attacked,
            4 => self.asking.next.question = Question::ShortCastling,
            5 => self.asking.next.question = Question::LongCastling,
            6 => self.asking.next.question = Question::Captures,
            7 => self.asking.next.question = Question::NoisyMoves,
            8 => self.asking.next.question = Question::QuietMoves,
            _ => self.asking.next.question = Question::Unsafe,
        }
        // A man checks from wherever one of its kind would attack, if that stood in the king's place.
        if self.questions.member.val().get_bit(4) {
            self.asking.next.change = Change::Pose;
            self.asking.next.question = Question::Checks;
        }
        self.asking.next.of_enemy = self.questions.member.val() > 8
            || self.questions.member.val() >= 3 && self.questions.member.val() <= 5;
        self.asking.next.flag = self.questions.member.val() == 0
            || self.questions.member.val() == 2
            || self.questions.member.val() == 8;

        self.questions.outlet.ready.next = !self.pass.q.val().valid || self.passes.ready.val();
        if !self.pass.q.val().valid || self.passes.ready.val() {
            self.pass.d.next = self.asking.val();
        }
        self.passes.valid.next = self.pass.q.val().valid;
        self.passes.data.next = self.pass.q.val();
    }
}
