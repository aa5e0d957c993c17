use cellchess_protocol::job::layout::PAWN;
use rust_hdl::prelude::*;

use super::castling::Castling;
use super::referee::Referee;
use super::sandwiches::Sandwiches;
use super::signals::{Facts, Pass, Question, Sides, Wanted};
use crate::array::SquareSet;
use crate::parts::Fixed;
use crate::search::rules::Rules;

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
    /// Where a move that takes nothing by landing is noisy.
    noisy: Signal<Local, SquareSet>,
    set: Signal<Local, SquareSet>,
    question: Signal<Local, Question>,
    castles: Signal<Local, Bit>,
    is_threat: Signal<Local, Bit>,
    is_move: Signal<Local, Bit>,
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

        // What the question wants is decoded once, so that each square's share is a few LUTs.
        self.question.next = self.pass.val().question;
        self.castles.next = self.question.val() == Question::ShortCastling
            || self.question.val() == Question::LongCastling;
        self.is_threat.next = self.question.val() == Question::Attacked
            || self.question.val() == Question::Unsafe
            || self.question.val() == Question::Checks
            || self.question.val() == Question::Reach;
        self.is_move.next = self.question.val() == Question::NoisyMoves
            || self.question.val() == Question::QuietMoves;
        self.set.next = 0.into();
        if self.is_threat.val() || self.question.val() == Question::NoisyMoves {
            self.set.next = self.noisy.val();
        }
        if self.is_threat.val() || self.question.val() == Question::QuietMoves {
            self.set.next = self.set.val() | !self.noisy.val();
        }
        // Whether a promotion is noisy hangs on its kind, so both lists get it.
        if self.question.val() == Question::WinningMoves
            || self.is_move.val() && self.first_facts.val().promotions.any()
        {
            self.set.next = self.set.val() | self.sides.val().far_rank;
        }
        self.set.next = self.set.val() & self.empty.val();
        if self.question.val() == Question::Checkers
            || self.question.val() == Question::Attackers
            || self.question.val() == Question::Capturers
            || self.question.val() == Question::Pushers
            || self.question.val() == Question::Men
            || self.question.val() == Question::Reach
        {
            self.set.next = self.set.val() | self.sides.val().own;
        }
        if self.is_threat.val() || self.question.val() == Question::Captures {
            self.set.next = self.set.val() | self.sides.val().enemy;
        }
        if self.question.val() == Question::Captures && self.is_pawn.val() {
            self.set.next = self.set.val() | self.sides.val().passed;
        }
        if self.question.val() == Question::WinningCaptures {
            self.set.next = self.set.val() | self.prizes.val();
        }
        if self.castles.val() {
            self.set.next = self.set.val() | self.castling.kings_path.val();
        }
        self.wanted.next.set = self.set.val();
        // Where a sandwich closes hangs on which man moves, so each must be asked.
        self.wanted.next.is_forced = self.question.val() == Question::Men
            || self.question.val() == Question::Pushers && self.rules.val().sandwich
            || self.castles.val() && self.castling.is_blocked.val();

        self.wanted.next.white_vaults = 0.into();
        self.wanted.next.black_vaults = 0.into();
        if self.is_pawn.val() && self.is_move.val() {
            if self.sides.val().is_black {
                self.wanted.next.black_vaults = self.empty.val().get_bits::<8>(40);
            } else {
                self.wanted.next.white_vaults = self.empty.val().get_bits::<8>(16);
            }
        }
    }
}
