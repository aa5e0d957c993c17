//! The move generator's registers for one ply, and each of its passes.

use cellchess_hdl::array::geometry::RINGS;
use cellchess_rules::Square;

use super::board::{Board, PAWN, Play};
use super::reach::{crossed, forward, own_rank, reached, reaching};
use super::tables::{Mode, Tables};

#[derive(Default)]
pub(super) struct Generator {
    pub side: usize,
    pub in_check: bool,
    /// Only captures and the best promotion are wanted.
    pub quiescent: bool,
    pub guarded: u64,
    pub next_victim: Option<u8>,
    targets: u64,
    sources: u64,
    victim: u8,
    en_passant: bool,
    promoted: u8,
}

impl Generator {
    pub fn new(side: usize, guarded: u64, quiescent: bool) -> Self {
        Self {
            side,
            guarded,
            quiescent,
            ..Self::default()
        }
    }

    pub fn find_captures(&mut self, board: &Board, tables: &Tables, attacks: u64) {
        let mut targets = attacks & board.colours[self.side ^ 1];
        if self.quiescent {
            targets |= forward(self.side, self.pawns(board, tables))
                & own_rank(self.side, 7)
                & !board.solid();
        }
        self.prime(board, targets);
    }

    pub fn find_quiets(&mut self, board: &Board, tables: &Tables) {
        let empty = !board.solid();
        let stepped = forward(
            self.side,
            self.pawns(board, tables) & own_rank(self.side, 1),
        ) & empty;
        let reached = reached(
            board,
            tables,
            self.side,
            Mode::Moving,
            board.colours[self.side],
        );
        self.prime(board, (reached | forward(self.side, stepped)) & empty);
    }

    pub fn find_evasions(&mut self, board: &Board, tables: &Tables) {
        let royals = board.of_kinds(tables.royals) & board.colours[self.side];
        let checkers = Square::each(royals)
            .map(|royal| {
                reaching(
                    board,
                    tables,
                    self.side ^ 1,
                    Mode::Capturing,
                    royal.index() as u8,
                )
            })
            .fold(0, |all, checkers| all | checkers);
        let flights = reached(board, tables, self.side, Mode::Moving, royals)
            | reached(board, tables, self.side, Mode::Capturing, royals);
        let flights = flights & !board.colours[self.side] & !self.guarded;
        self.prime(
            board,
            checkers | crossed(board, royals | checkers) | flights,
        );
    }

    /// Offers a quiet move that was good elsewhere, if it is possible here.
    pub fn probe(&mut self, board: &Board, tables: &Tables, hint: u16) {
        let (from, to) = (hint & 63, (hint >> 6) as u8);
        self.aim(board, tables, to);
        self.sources &= u64::from(board.kind_at(to) == 0) << from;
        self.next_victim = None;
    }

    pub fn probe_en_passant(&mut self, board: &Board, tables: &Tables, to: u8) {
        self.sources =
            reaching(board, tables, self.side, Mode::Capturing, to) & self.pawns(board, tables);
        (self.victim, self.en_passant) = (to, true);
    }

    /// Whether a capture en passant should come before the next victim.
    pub fn is_down_to_pawns(&self, board: &Board) -> bool {
        self.next_victim
            .is_none_or(|victim| board.kind_at(victim) <= PAWN)
    }

    /// The cheapest piece that reaches the victim.
    #[inline]
    pub fn pick(&self, board: &Board, tables: &Tables) -> Option<Play> {
        if self.sources == 0 {
            return None;
        }
        let mover = (1..=6).find(|&kind| self.sources & board.kinds[usize::from(kind)] != 0)?;
        let captured = board.kind_at(self.victim);
        let promotions = self.promotions(tables, mover);
        Some(Play {
            from: preferred(self.sources & board.kinds[usize::from(mover)]),
            to: self.victim,
            mover,
            captured,
            placed: if promotions == 0 {
                mover
            } else {
                promotions.ilog2() as u8 + 1
            },
            en_passant: self.en_passant,
            risky: self.is_guarded(self.victim)
                && tables.dearer_than(captured) >> (mover - 1) & 1 == 1,
            ..Play::default()
        })
    }

    /// Strikes off an offer. Its piece stays while it has other promotions to make.
    #[inline]
    pub fn take(&mut self, tables: &Tables, play: Play) {
        if self.promotions(tables, play.mover).count_ones() > 1 && !self.quiescent {
            self.promoted |= 1 << (play.placed - 1);
        } else {
            self.promoted = 0;
            self.sources &= !(1 << play.from);
        }
    }

    /// Strikes off every piece that reaches the victim.
    pub fn discard(&mut self) {
        (self.sources, self.promoted) = (0, 0);
    }

    /// Turns to the next victim, if this one has no pieces left.
    #[inline]
    pub fn advance(&mut self, board: &Board, tables: &Tables, en_passant_waits: bool) {
        let Some(victim) = self.next_victim else {
            return;
        };
        if self.sources != 0 || en_passant_waits && self.is_down_to_pawns(board) {
            return;
        }
        self.aim(board, tables, victim);
        self.targets &= !(1 << victim);
        self.next_victim = best_victim(board, self.targets);
    }

    #[inline]
    fn aim(&mut self, board: &Board, tables: &Tables, victim: u8) {
        let royals = board.of_kinds(tables.royals);
        let empty = board.kind_at(victim) == 0;
        let mut sources = reaching(
            board,
            tables,
            self.side,
            if empty { Mode::Moving } else { Mode::Capturing },
            victim,
        );
        if empty {
            let pawns = self.pawns(board, tables);
            let passed = forward(self.side ^ 1, 1 << victim) & !board.solid();
            sources |= forward(self.side ^ 1, passed) & pawns & own_rank(self.side, 1);
            if self.quiescent {
                sources &= pawns;
            }
        }
        if self.is_guarded(victim) {
            sources &= !royals;
        } else if self.in_check && empty {
            sources &= royals;
        }
        (self.sources, self.victim, self.en_passant) = (sources, victim, false);
    }

    fn prime(&mut self, board: &Board, targets: u64) {
        (self.targets, self.sources) = (targets, 0);
        self.next_victim = best_victim(board, targets);
    }

    fn promotions(&self, tables: &Tables, mover: u8) -> u8 {
        let far = own_rank(self.side, 7) >> self.victim & 1 == 1;
        if far {
            tables.promotions(mover) & !self.promoted
        } else {
            0
        }
    }

    fn is_guarded(&self, square: u8) -> bool {
        self.guarded >> (square & 63) & 1 == 1
    }

    fn pawns(&self, board: &Board, tables: &Tables) -> u64 {
        board.of_kinds(tables.pawns) & board.colours[self.side & 1]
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
