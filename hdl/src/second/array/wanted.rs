use cellchess_protocol::job::layout::PAWN;
use rust_hdl::prelude::*;

use super::castling::Castling;
use super::referee::Referee;
use super::sandwiches::Sandwiches;
use super::signals::{Facts, Pass, Question, Sides, Wanted};
use crate::array::SquareSet;
use crate::parts::Fixed;
use crate::second::rules::Rules;

/// While the cells talk, works out which of them could answer the question.
#[derive(LogicBlock, Default)]
pub(super) struct Wants {
    pub rules: Signal<In, Rules>,
    pub pass: Signal<In, Pass>,
    pub sides: Signal<In, Sides>,
    pub prizes: Signal<In, SquareSet>,
    pub first_facts: Signal<In, Facts>,
    pub wanted: Signal<Out, Wanted>,
    pub facts: Signal<Out, Facts>,

    sandwiches: Sandwiches,
    castling: Castling,
    referee: Referee,

    empty: Signal<Local, SquareSet>,
    /// Where a move that takes nothing by landing is noisy, and where that hangs on its promotion.
    noisy: Signal<Local, SquareSet>,
    promoting: Signal<Local, SquareSet>,
    is_pawn: Signal<Local, Bit>,
    pawn: Fixed<3, { PAWN as u64 }>,
}

impl Logic for Wants {
    #[hdl_gen]
    fn update(&mut self) {
        self.sandwiches.rules.next = self.rules.val();
        self.sandwiches.sides.next = self.sides.val();
        self.castling.pass.next = self.pass.val();
        self.castling.black_to_move.next = !self.sides.val().is_black;
        self.castling.empty.next = self.sides.val().empty;
        self.referee.rules.next = self.rules.val();
        self.referee.sides.next = self.sides.val();
        self.facts.next = self.first_facts.val();
        self.facts.next.sandwiches = self.sandwiches.closed.val();
        self.facts.next.has_lost = self.referee.has_lost.val();
        self.facts.next.has_won = self.referee.has_won.val();
        self.facts.next.has_enemy_king = self.referee.has_enemy_king.val();
        self.facts.next.has_only_kings = self.referee.has_only_kings.val();
        self.facts.next.has_kinds = (self.sides.val().own & self.sides.val().of_kinds).any();

        self.empty.next = self.sides.val().empty;
        self.is_pawn.next =
            self.rules.val().double_step && self.first_facts.val().kind == self.pawn.val();
        self.noisy.next = 0.into();
        if self.rules.val().sandwich {
            self.noisy.next = self.sandwiches.closing.val();
        }
        if self.rules.val().race {
            self.noisy.next = self.noisy.val() | self.sides.val().far_rank;
        }
        self.promoting.next = 0.into();
        if self.first_facts.val().promotions.any() {
            self.promoting.next = self.sides.val().far_rank;
        }

        self.wanted.next.set = 0.into();
        self.wanted.next.is_forced = false;
        match self.pass.val().question {
            Question::WinningCaptures => self.wanted.next.set = self.prizes.val(),
            Question::WinningMoves => {
                self.wanted.next.set = self.empty.val() & self.sides.val().far_rank
            }
            Question::Checkers => self.wanted.next.set = self.sides.val().own,
            Question::Attackers => self.wanted.next.set = self.sides.val().own,
            Question::Capturers => self.wanted.next.set = self.sides.val().own,
            Question::Pushers => {
                self.wanted.next.set = self.sides.val().own;
                // Where a sandwich closes hangs on which man moves, so each must be asked.
                self.wanted.next.is_forced = self.rules.val().sandwich;
            }
            Question::Men => {
                self.wanted.next.set = self.sides.val().own;
                self.wanted.next.is_forced = true;
            }
            Question::Captures => {
                self.wanted.next.set = self.sides.val().enemy;
                if self.is_pawn.val() {
                    self.wanted.next.set = self.sides.val().enemy | self.sides.val().passed;
                }
            }
            Question::NoisyMoves => {
                self.wanted.next.set = self.empty.val() & (self.promoting.val() | self.noisy.val());
            }
            Question::QuietMoves => {
                self.wanted.next.set =
                    self.empty.val() & (self.promoting.val() | !self.noisy.val());
            }
            _ => {
                if self.pass.val().question == Question::ShortCastling
                    || self.pass.val().question == Question::LongCastling
                {
                    self.wanted.next.set = self.castling.kings_path.val();
                    self.wanted.next.is_forced = self.castling.is_blocked.val();
                } else if self.pass.val().question == Question::Attacked
                    || self.pass.val().question == Question::Unsafe
                    || self.pass.val().question == Question::Checks
                {
                    self.wanted.next.set = !self.sides.val().own;
                }
            }
        }

        self.wanted.next.white_vaults = 0.into();
        self.wanted.next.black_vaults = 0.into();
        if self.is_pawn.val()
            && (self.pass.val().question == Question::NoisyMoves
                || self.pass.val().question == Question::QuietMoves)
        {
            if self.sides.val().is_black {
                self.wanted.next.black_vaults = self.empty.val().get_bits::<8>(40);
            } else {
                self.wanted.next.white_vaults = self.empty.val().get_bits::<8>(16);
            }
        }
    }
}
