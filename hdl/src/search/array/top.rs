use cellchess_protocol::Evaluator;
use rust_hdl::prelude::*;

use super::boards::Boards;
use super::cells::Cells;
use super::ledger::Ledgers;
use super::sieve::Sieve;
use super::signals::{Answer, Ledger, Pass, Position, Question, Status, Stored, YellowWrite};
use super::survey::Survey;
use super::talkers::Talkers;
use super::wanted::Wants;
use crate::parts::{Delay, Setting, Unit, inputs, of_size, some};
use crate::search::rules::{PieceWrite, Rules};

/// The cycles from a pass to the storing of its board, and to its answer.
pub(crate) const STORE_CYCLE: usize = 3;
pub(crate) const LATENCY: usize = 7;

/// The array's stages, wired together.
#[derive(LogicBlock, Default)]
pub(crate) struct Array {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub piece_write: Signal<In, PieceWrite>,
    pub yellow_write: Signal<In, YellowWrite>,
    pub root: Signal<In, Status>,
    pub pass: Signal<In, Pass>,
    pub answer: Signal<Out, Answer>,
    /// The position that an answer is about.
    pub position: Signal<Out, Position>,
    /// Its ledger, a cycle sooner.
    pub ledger: Signal<Out, Ledger>,
    pub stored: Signal<Out, Stored>,

    boards: Boards,
    /// None for a lone search, whose next pass over another position waits for the answer.
    late_position: Vec<Delay<Position, { LATENCY - STORE_CYCLE }>>,
    ledgers: Ledgers,
    survey: Survey,
    talkers: Talkers,
    cells: Unit<Cells>,
    wants: Wants,
    sieve: Sieve,
    /// Without them, no cell needs the logic to hear in every way.
    has_terms: Setting<Bit>,
}

inputs!(for Array: clock, rules, piece_write, yellow_write, root, pass);

of_size!(Array, |size| boards, late_position: some(size.searches > 1), ledgers, cells, has_terms: (size.evaluator == Evaluator::Terms).into());

impl Logic for Array {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, boards, ledgers, survey, cells, sieve);
        self.boards.rules.next = self.rules.val();
        self.boards.yellow_write.next = self.yellow_write.val();
        self.boards.root.next = self.root.val();
        self.boards.pass.next = self.pass.val();
        self.stored.next = self.boards.stored.val();

        self.position.next = self.boards.position.val();
        for i in 0..self.late_position.len() {
            self.late_position[i].clock.next = self.clock.val();
            self.late_position[i].inlet.next = self.boards.position.val();
            self.position.next = self.late_position[i].outlet.val();
        }
        self.ledgers.rules.next = self.rules.val();
        self.ledgers.pass.next = self.boards.edited_pass.val();
        self.ledgers.old_ply.next = self.boards.old_ply.val();
        self.ledgers.stores.next = self.boards.stored.val().valid;
        self.ledgers.put.next = self.boards.put.val();
        self.ledger.next = self.ledgers.ledger.val();

        self.survey.rules.next = self.rules.val();
        self.survey.piece_write.next = self.piece_write.val();
        self.survey.pass.next = self.boards.edited_pass.val();
        self.survey.position.next = self.boards.position.val();
        self.survey.kind.next = self.boards.kind.val();
        self.cells.piece_write.next = self.piece_write.val();
        self.cells.kinds.next = self.survey.own_kinds.val();
        self.cells.captures.next = self.survey.captures.val();

        self.talkers.rules.next = self.rules.val();
        self.talkers.pass.next = self.survey.surveyed_pass.val();
        self.talkers.sides.next = self.survey.sides.val();
        self.cells.talkers.next = self.talkers.set.val();
        self.cells.southbound.next = self.talkers.southbound.val();
        self.cells.hear_all.next =
            self.has_terms.val() && self.survey.surveyed_pass.val().question == Question::Reach;
        self.cells.empty.next = self.survey.sides.val().empty;
        self.wants.rules.next = self.rules.val();
        self.wants.pass.next = self.survey.surveyed_pass.val();
        self.wants.sides.next = self.survey.sides.val();
        self.wants.prizes.next = self.talkers.prizes.val();
        self.wants.first_facts.next = self.survey.facts.val();

        self.sieve.pass.next = self.survey.surveyed_pass.val();
        self.sieve.facts.next = self.wants.facts.val();
        self.sieve.wanted.next = self.wants.wanted.val();
        self.sieve.heard.next = self.cells.heard.val();
        self.answer.next = self.sieve.answer.val();
    }
}
