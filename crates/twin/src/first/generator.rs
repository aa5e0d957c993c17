//! The move generator's registers for one ply, and each of its passes.

use cellchess_protocol::geometry::RINGS;
use cellchess_protocol::job::layout::{PAWN, stored_move};
use cellchess_rules::Square;

use super::board::Board;
use super::node::Node;
use super::play::Play;
use super::reach::{forward, own_rank, reached, reaching};
use super::tables::{Mode, Rules, Tables};

pub(super) struct Generator<'a> {
    tables: &'a Tables,
    rules: &'a Rules,
    side: usize,
    evading: bool,
    quiescent: bool,
    guarded: u64,
    targets: u64,
    /// The best of the targets.
    pub aim: Option<u8>,
    pub sources: u64,
    pub victim: u8,
    /// The sources are those of a stored move.
    pub stored: bool,
    en_passant: bool,
    promoted: u8,
}

impl<'a> Generator<'a> {
    pub fn new(
        tables: &'a Tables,
        rules: &'a Rules,
        side: usize,
        guarded: u64,
        node: &Node,
    ) -> Self {
        Self {
            tables,
            rules,
            side: side & 1,
            evading: node.in_check && rules.strict,
            quiescent: node.is_quiescent(),
            guarded,
            targets: 0,
            aim: None,
            sources: 0,
            victim: 0,
            stored: false,
            en_passant: false,
            promoted: 0,
        }
    }

    #[inline]
    pub fn find_captures(&mut self, board: &Board, attacks: u64) {
        let mut targets = attacks & board.colours[self.side ^ 1];
        if self.quiescent && !self.rules.sandwich {
            targets |= forward(self.side, self.pawns(board))
                & self.rules.goals[self.side]
                & !board.solid();
        }
        self.prime(board, targets);
    }

    pub fn find_quiets(&mut self, board: &Board) {
        let empty = !board.solid();
        let stepped = forward(self.side, self.double_steppers(board)) & empty;
        let own = board.colours[self.side];
        let reached = reached(board, self.tables, self.side, Mode::Moving, own);
        self.prime(board, (reached | forward(self.side, stepped)) & empty);
    }

    pub fn find_evasions(&mut self, board: &Board) {
        let (tables, side) = (self.tables, self.side);
        let royal = board.of_kinds(tables.royals) & board.colours[side];
        let square = royal.trailing_zeros() as u8 & 63;
        let checkers = reaching(board, tables, side ^ 1, Mode::Capturing, square);
        let shields = Square::each(checkers)
            .map(|checker| tables.between[usize::from(square)][checker.index()])
            .fold(0, |all, between| all | between);
        let flights = reached(board, tables, side, Mode::Moving, royal)
            | reached(board, tables, side, Mode::Capturing, royal);
        let flights = flights & (board.colours[side ^ 1] | !board.solid()) & !self.guarded;
        self.prime(board, checkers | shields | flights);
    }

    /// Offers a move that was good elsewhere, if it is possible here.
    pub fn probe(&mut self, board: &Board, stored: u16) {
        let (from, to) = (stored & 63, (stored >> 6 & 63) as u8);
        let is_possible = match stored & stored_move::CAPTURES {
            0 => board.kind_at(to) == 0,
            _ => board.kind_at(to) != 0 && self.targets >> to & 1 == 1,
        };
        self.sources = 0;
        if is_possible {
            self.aim_at(board, to);
            self.sources &= 1 << from;
        }
        self.stored = true;
    }

    pub fn probe_en_passant(&mut self, board: &Board, to: u8) {
        self.sources =
            reaching(board, self.tables, self.side, Mode::Capturing, to) & self.pawns(board);
        (self.victim, self.en_passant, self.stored) = (to, true, false);
    }

    /// Whether a capture en passant should come before the next victim.
    pub fn is_down_to_pawns(&self, board: &Board) -> bool {
        self.aim.is_none_or(|aim| board.kind_at(aim) <= PAWN)
    }

    /// Turns to the next victim.
    #[inline]
    pub fn advance(&mut self, board: &Board) {
        let Some(aim) = self.aim else { return };
        self.aim_at(board, aim);
        self.targets &= !(1 << aim);
        self.aim = best_victim(board, self.targets);
    }

    /// Strikes off the cheapest of the sources, unless it has other promotions to make.
    #[inline]
    pub fn take(&mut self, board: &Board) -> Play {
        let of_kind = |kind: u8| self.sources & board.kinds[usize::from(kind)];
        let mover = (1..6).find(|&kind| of_kind(kind) != 0).unwrap_or(6);
        let from = preferred(of_kind(mover));
        let choices = match self.rules.goals[self.side] >> self.victim & 1 {
            0 => 0,
            _ => self.tables.promotions(mover) & !self.promoted,
        };
        let placed = choices.checked_ilog2().map_or(mover, |slot| slot as u8 + 1);
        if choices.count_ones() > 1 && !self.quiescent {
            self.promoted |= 1 << (placed - 1);
        } else {
            self.promoted = 0;
            self.sources &= !(1 << from);
        }
        Play {
            from,
            to: self.victim,
            mover,
            captured: board.kind_at(self.victim),
            placed,
            promotes: choices != 0,
            en_passant: self.en_passant,
            ..Play::default()
        }
    }

    /// Whether the move lands on a guarded square for less than the mover is worth.
    pub fn is_hopeless(&self, play: Play) -> bool {
        self.is_guarded(play.to)
            && self.tables.dearer_than(play.captured) >> (play.mover - 1) & 1 == 1
    }

    #[inline]
    fn aim_at(&mut self, board: &Board, victim: u8) {
        let royals = board.of_kinds(self.tables.royals);
        let quiet = board.kind_at(victim) == 0;
        let mode = if quiet { Mode::Moving } else { Mode::Capturing };
        let mut sources = reaching(board, self.tables, self.side, mode, victim);
        if quiet {
            let passed = forward(self.side ^ 1, 1 << victim) & !board.solid();
            sources |= forward(self.side ^ 1, passed) & self.double_steppers(board);
            if self.quiescent {
                sources &= self.pawns(board);
            }
        }
        if self.rules.strict && self.is_guarded(victim) {
            sources &= !royals;
        } else if self.evading && quiet {
            sources &= royals;
        }
        (self.sources, self.victim) = (sources, victim);
        (self.en_passant, self.stored) = (false, false);
    }

    fn prime(&mut self, board: &Board, targets: u64) {
        (self.targets, self.sources) = (targets, 0);
        self.aim = best_victim(board, targets);
    }

    pub fn is_guarded(&self, square: u8) -> bool {
        self.guarded >> (square & 63) & 1 == 1
    }

    fn pawns(&self, board: &Board) -> u64 {
        board.of_kinds(self.tables.pawns) & board.colours[self.side & 1]
    }

    fn double_steppers(&self, board: &Board) -> u64 {
        match self.rules.double_step {
            true => self.pawns(board) & own_rank(self.side, 1),
            false => 0,
        }
    }
}

#[inline]
fn best_victim(board: &Board, targets: u64) -> Option<u8> {
    let dearest = board.kinds[1..=6]
        .iter()
        .fold(targets, |best, kind| nonempty_or(targets & kind, best));
    (targets != 0).then(|| preferred(dearest))
}

#[inline]
fn preferred(set: u64) -> u8 {
    RINGS
        .iter()
        .rev()
        .fold(set, |best, ring| nonempty_or(set & ring, best))
        .trailing_zeros() as u8
}

/// Without a branch, since which set is empty cannot be predicted.
#[inline(always)]
fn nonempty_or(set: u64, other: u64) -> u64 {
    std::hint::select_unpredictable(set != 0, set, other)
}
