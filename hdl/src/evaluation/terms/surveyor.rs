use rust_hdl::prelude::*;

use crate::array::SquareSet;
use crate::parts::{Source, Zero, of_size};
use crate::search::array::{Answer, Board, Facts, Pass, Position, Question};
use crate::search::queue::Queue;
use crate::search::signals::{EvaluateRequest, SearchNumber};

/// A board, and what each side attacks on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Survey {
    pub board: Board,
    pub by_white: SquareSet,
    pub by_black: SquareSet,
}

/// What goes with an evaluation through every stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Ticket {
    pub valid: Bit,
    pub search: SearchNumber,
    pub blanked: Bits<6>,
    pub black_to_move: Bit,
}

/// Asks the array what the mover attacks, and then what the other side does.
#[derive(LogicBlock, Default)]
pub(super) struct Surveyor {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, EvaluateRequest>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,
    /// The ticket is valid for one cycle, and the survey then holds still for ten.
    pub ticket: Signal<Out, Ticket>,
    pub survey: Signal<Out, Survey>,

    requests: Queue<EvaluateRequest>,
    asks_of_enemy: DFF<Bit>,
    /// The cycles for which the leaves will yet need the last survey.
    pause: DFF<Bits<4>>,
    held_ticket: DFF<Ticket>,
    held_survey: DFF<Survey>,

    answered: Signal<Local, Pass>,
    facts: Signal<Local, Facts>,
    is_ours: Signal<Local, Bit>,
    is_sent: Signal<Local, Bit>,
    nothing: Zero<Pass>,
}

of_size!(Surveyor: requests);

impl Logic for Surveyor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, requests);
        dff_setup!(self, clock, asks_of_enemy, pause, held_ticket, held_survey);
        self.requests.push.next = self.request.val().valid;
        self.requests.item.next = self.request.val();

        // Ask. The rest of the request rides in a field that such a pass does not need.
        self.passes.data.next = self.nothing.val();
        self.passes.data.next.search = self.requests.outlet.data.val().search;
        self.passes.data.next.ply = self.requests.outlet.data.val().ply;
        self.passes.data.next.from = self.requests.outlet.data.val().blanked;
        self.passes.data.next.question = Question::Reach;
        self.passes.data.next.of_enemy = self.asks_of_enemy.q.val();
        self.passes.valid.next = self.requests.outlet.valid.val() && !self.pause.q.val().any();
        self.is_sent.next = self.requests.outlet.valid.val()
            && !self.pause.q.val().any()
            && self.passes.ready.val();
        self.asks_of_enemy.d.next = self.asks_of_enemy.q.val() != self.is_sent.val();
        self.requests.outlet.ready.next = self.is_sent.val() && self.asks_of_enemy.q.val();
        if self.is_sent.val() && self.asks_of_enemy.q.val() {
            self.pause.d.next = 9.into();
        } else if self.pause.q.val().any() {
            self.pause.d.next = self.pause.q.val() - 1;
        }

        // Hear.
        self.answered.next = self.answer.val().pass;
        self.facts.next = self.answer.val().facts;
        self.is_ours.next =
            self.answered.val().valid && self.answered.val().question == Question::Reach;
        if self.is_ours.val() {
            self.held_survey.d.next.board = self.position.val().board;
            if self.facts.val().is_black {
                self.held_survey.d.next.by_black = self.answer.val().set;
            } else {
                self.held_survey.d.next.by_white = self.answer.val().set;
            }
            self.held_ticket.d.next.search = self.answered.val().search;
            self.held_ticket.d.next.blanked = self.answered.val().from;
            self.held_ticket.d.next.black_to_move = !self.facts.val().is_black;
        }
        self.held_ticket.d.next.valid = self.is_ours.val() && self.answered.val().of_enemy;
        self.ticket.next = self.held_ticket.q.val();
        self.survey.next = self.held_survey.q.val();
    }
}
