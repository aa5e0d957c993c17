//! What the searches have learned of moves, and of the evaluation's errors.

use cellchess_protocol::job::key::PIECE_KEYS;
use cellchess_protocol::second::layout::{CONTINUATION_BITS, CORRECTION_BITS};

use super::counters::Counters;
use crate::second::array::{Board, Move};

const PLAYS: usize = 12 * 64;

/// A move as the histories know it: its man, and the square that it goes to.
#[derive(Clone, Copy)]
pub struct Play(u16);

impl Play {
    #[inline]
    pub fn of(board: &Board, mv: Move) -> Self {
        let man = 6 * board.side as u16 + u16::from(board.kind(mv.from())) - 1;
        Self(64 * man + u16::from(mv.to()))
    }

    /// Where the moves that follow this one lie in the continuation history, which is hashed.
    #[inline]
    pub fn continuations(self) -> usize {
        let (man, square) = (usize::from(self.0 / 64), usize::from(self.0 % 64));
        let code = man / 6 * 8 + man % 6 + 1;
        PIECE_KEYS[64 * code + square] as usize % (1 << CONTINUATION_BITS)
    }
}

pub struct Histories {
    /// By play, and by whether the other side attacks each of its two squares.
    quiet: Counters<14, 15>,
    /// By play, and by the play of one ply before or of two.
    continuation: Counters<14, 9>,
    /// By play and victim.
    noisy: Counters<14, 9>,
}

impl Histories {
    pub(super) fn new() -> Self {
        Self {
            quiet: Counters::new(4 * PLAYS),
            continuation: Counters::new(1 << CONTINUATION_BITS),
            noisy: Counters::new(6 * PLAYS),
        }
    }

    pub(super) fn forget(&self) {
        self.quiet.forget();
        self.continuation.forget();
        self.noisy.forget();
    }

    /// `earlier` has the [continuations](Play::continuations) of the last two plies.
    #[inline]
    pub fn quiet(
        &self,
        board: &Board,
        mv: Move,
        attacked: u64,
        earlier: [Option<usize>; 2],
    ) -> i32 {
        let play = Play::of(board, mv);
        let after = |earlier: Option<usize>| {
            earlier.map_or(0, |it| self.continuation.get(it ^ usize::from(play.0)))
        };
        self.quiet.get(quiet_index(play, mv, attacked)) + after(earlier[0]) + after(earlier[1])
    }

    pub fn update_quiet(
        &self,
        board: &Board,
        mv: Move,
        attacked: u64,
        earlier: [Option<usize>; 2],
        bonus: i32,
    ) {
        let play = Play::of(board, mv);
        self.quiet.update(quiet_index(play, mv, attacked), bonus);
        for earlier in earlier.into_iter().flatten() {
            self.continuation
                .update(earlier ^ usize::from(play.0), bonus);
        }
    }

    #[inline]
    pub fn noisy(&self, board: &Board, mv: Move) -> i32 {
        self.noisy.get(noisy_index(board, mv))
    }

    pub fn update_noisy(&self, board: &Board, mv: Move, bonus: i32) {
        self.noisy.update(noisy_index(board, mv), bonus);
    }
}

#[inline]
fn quiet_index(play: Play, mv: Move, attacked: u64) -> usize {
    let is_attacked = |square: u8| (attacked >> square & 1) as usize;
    4 * usize::from(play.0) + 2 * is_attacked(mv.from()) + is_attacked(mv.to())
}

/// The sixth kind shares the place of no victim: it is a royal in most games.
#[inline]
fn noisy_index(board: &Board, mv: Move) -> usize {
    6 * usize::from(Play::of(board, mv).0) + usize::from(board.kind(mv.to())) % 6
}

/// By how much searches have differed from the evaluation, in positions with the same pawns, or with
/// the same pieces of one side. It counts sixteenths of a centipawn.
pub struct Corrections(Counters<10, 9>);

impl Corrections {
    const MOST_BONUS: i32 = 256;

    pub(super) fn new() -> Self {
        Self(Counters::new(6 << CORRECTION_BITS))
    }

    pub(super) fn forget(&self) {
        self.0.forget();
    }

    /// In centipawns.
    #[inline]
    pub fn of(&self, board: &Board) -> i32 {
        let [a, b, c] = Self::indices(board);
        (self.0.get(a) + self.0.get(b) + self.0.get(c)) / 16
    }

    pub fn update(&self, board: &Board, bonus: i32) {
        let bonus = bonus.clamp(-Self::MOST_BONUS, Self::MOST_BONUS);
        Self::indices(board)
            .into_iter()
            .for_each(|it| self.0.update(it, bonus));
    }

    #[inline]
    fn indices(board: &Board) -> [usize; 3] {
        let slot = |part: usize| board.part_keys[part] as usize % (1 << CORRECTION_BITS);
        [0, 1, 2].map(|part| (2 * part + board.side) << CORRECTION_BITS | slot(part))
    }
}
