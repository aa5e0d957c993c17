use rust_hdl::prelude::*;

use super::drawish::Drawish;
use super::signals::Made;
use crate::array::{Square, SquareSet};
use crate::parts::Fixed;
use crate::search::array::{Answer, Census, Facts, Ledger, Pass, Question, Status};
use crate::search::rules::Rules;
use crate::search::signals::{Key, Node};

/// Gathers the answers to one move's passes into a [`Node`].
#[derive(LogicBlock, Default)]
pub(super) struct Verdict {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub answer: Signal<In, Answer>,
    pub status: Signal<In, Status>,
    /// A cycle before its answer.
    pub ledger: Signal<In, Ledger>,
    pub made: Signal<Out, Made>,

    white: Drawish,
    black: Drawish,
    late_ledger: DFF<Ledger>,
    white_cannot_win: DFF<Bit>,
    black_cannot_win: DFF<Bit>,
    has_one_minor: DFF<Bit>,
    /// From the passes before the last.
    movers_facts: DFF<Facts>,
    mover_can_win: DFF<Bit>,
    enemy_can_arrive: DFF<Bit>,
    checking: OnlyMember,
    verdict: DFF<Made>,

    asked: Signal<Local, Pass>,
    is_any: Signal<Local, Bit>,
    census: Signal<Local, Census>,
    white_king: Signal<Local, Square>,
    black_king: Signal<Local, Square>,
    state_key: Signal<Local, Key>,
    rights: Signal<Local, Bits<4>>,
    node: Signal<Local, Node>,
}

impl Logic for Verdict {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            late_ledger,
            white_cannot_win,
            black_cannot_win,
            has_one_minor
        );
        dff_setup!(
            self,
            clock,
            movers_facts,
            mover_can_win,
            enemy_can_arrive,
            verdict
        );

        // The endings.
        self.late_ledger.d.next = self.ledger.val();
        self.white.own.next = self.ledger.val().white;
        self.black.own.next = self.ledger.val().black;
        self.census.next = self.ledger.val().black;
        self.white.enemy_king.next = self.census.val().king;
        self.census.next = self.ledger.val().white;
        self.black.enemy_king.next = self.census.val().king;
        self.white.enemy_is_bare.next = self.black.is_bare.val();
        self.black.enemy_is_bare.next = self.white.is_bare.val();
        self.white_cannot_win.d.next = self.rules.val().is_chess && self.white.cannot_win.val();
        self.black_cannot_win.d.next = self.rules.val().is_chess && self.black.cannot_win.val();
        self.has_one_minor.d.next = self.rules.val().is_chess
            && (self.white.has_one_minor.val() && self.black.is_bare.val()
                || self.black.has_one_minor.val() && self.white.is_bare.val());

        // The first passes.
        self.asked.next = self.answer.val().pass;
        self.is_any.next = self.answer.val().set.any();
        if self.asked.val().question == Question::WinningCaptures {
            self.movers_facts.d.next = self.answer.val().facts;
            self.mover_can_win.d.next = self.is_any.val();
            self.enemy_can_arrive.d.next = false;
        } else if self.asked.val().question == Question::WinningMoves {
            if self.asked.val().of_enemy {
                self.enemy_can_arrive.d.next = self.is_any.val();
            } else {
                self.mover_can_win.d.next = self.mover_can_win.q.val() || self.is_any.val();
            }
        }

        // The last. The key's rest is laid out as in `state_key`.
        self.rights.next = self.status.val().rights;
        self.state_key.next = (bit_cast::<48, 4>(self.rights.val()) << 24)
            | bit_cast::<48, 1>(bits::<1>(0).replace_bit(0, self.status.val().black_to_move));
        if self.status.val().en_passant {
            self.state_key.next = self.state_key.val()
                | ((bit_cast::<48, 3>(self.status.val().en_passant_file) | 8) << 28);
        }
        self.node.next.key = self.late_ledger.q.val().key ^ self.state_key.val();
        self.node.next.white_key = self.late_ledger.q.val().white_key;
        self.node.next.black_key = self.late_ledger.q.val().black_key;
        self.node.next.black_to_move = self.status.val().black_to_move;
        self.node.next.halfmoves = self.status.val().halfmoves;
        self.node.next.reversible = self.status.val().reversible;
        self.checking.set.next = self.answer.val().set;
        self.node.next.in_check = self.is_any.val() || self.enemy_can_arrive.q.val();
        self.node.next.may_win = self.mover_can_win.q.val() && !self.rules.val().checkmate;
        self.node.next.checker = self.checking.member.val();
        self.node.next.is_double_check = self.checking.has_several.val();
        self.node.next.has_enemy_king =
            self.rules.val().has_royal && self.movers_facts.q.val().has_enemy_king;
        self.node.next.has_lost = self.movers_facts.q.val().has_lost;
        self.node.next.has_won = self.movers_facts.q.val().has_won;
        self.node.next.has_pieces = self.movers_facts.q.val().has_kinds;
        self.node.next.is_dead = self.rules.val().checkmate
            && (self.movers_facts.q.val().has_only_kings || self.has_one_minor.q.val());

        self.census.next = self.late_ledger.q.val().white;
        self.white_king.next = self.census.val().king;
        self.census.next = self.late_ledger.q.val().black;
        self.black_king.next = self.census.val().king ^ 56;
        if self.status.val().black_to_move {
            self.node.next.wings = self.rights.val().get_bits::<2>(2);
            self.node.next.own_king = self.black_king.val();
            self.node.next.enemy_king = self.white_king.val();
            self.node.next.cannot_win = self.black_cannot_win.q.val();
            self.node.next.cannot_lose = self.white_cannot_win.q.val();
        } else {
            self.node.next.wings = self.rights.val().get_bits::<2>(0);
            self.node.next.own_king = self.white_king.val();
            self.node.next.enemy_king = self.black_king.val();
            self.node.next.cannot_win = self.white_cannot_win.q.val();
            self.node.next.cannot_lose = self.black_cannot_win.q.val();
        }

        self.verdict.d.next.valid =
            self.asked.val().valid && self.asked.val().question == Question::Checkers;
        self.verdict.d.next.search = self.asked.val().search;
        self.verdict.d.next.is_legal = !(self.mover_can_win.q.val() && self.rules.val().checkmate);
        self.verdict.d.next.node = self.node.val();
        self.made.next = self.verdict.q.val();
    }
}

/// The square of a set that has one member. Where members differ in a bit, it has several.
#[derive(LogicBlock, Default)]
struct OnlyMember {
    set: Signal<In, SquareSet>,
    member: Signal<Out, Square>,
    has_several: Signal<Out, Bit>,

    /// By bit of a square's number: the squares that have it set.
    halves: [Signal<Local, SquareSet>; 6],
    odd_files: Fixed<64, 0xaaaa_aaaa_aaaa_aaaa>,
    odd_file_pairs: Fixed<64, 0xcccc_cccc_cccc_cccc>,
    right_half: Fixed<64, 0xf0f0_f0f0_f0f0_f0f0>,
    odd_ranks: Fixed<64, 0xff00_ff00_ff00_ff00>,
    odd_rank_pairs: Fixed<64, 0xffff_0000_ffff_0000>,
    upper_half: Fixed<64, 0xffff_ffff_0000_0000>,
}

impl Logic for OnlyMember {
    #[hdl_gen]
    fn update(&mut self) {
        self.halves[0].next = self.odd_files.val();
        self.halves[1].next = self.odd_file_pairs.val();
        self.halves[2].next = self.right_half.val();
        self.halves[3].next = self.odd_ranks.val();
        self.halves[4].next = self.odd_rank_pairs.val();
        self.halves[5].next = self.upper_half.val();
        self.member.next = 0.into();
        self.has_several.next = false;
        for i in 0..6 {
            self.member.next = self
                .member
                .val()
                .replace_bit(i, (self.set.val() & self.halves[i].val()).any());
            self.has_several.next = self.has_several.val()
                || self.member.val().get_bit(i) && (self.set.val() & !self.halves[i].val()).any();
        }
    }
}
