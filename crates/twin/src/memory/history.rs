//! What the searches have learned of moves, and of the evaluation's errors.

use cellchess_protocol::Size;
use cellchess_protocol::search::{
    CONTINUATION_BITS, CONTINUATION_STRIDE, CORRECTION_BITS, MOST_CORRECTION, NOISY_BITS,
    QUIET_BITS,
};

use super::counters::Counters;
use crate::array::{Board, Move};

const PLAYS: usize = 16 * 64;

/// A move as the histories know it: its man's code, and the square that it goes to.
#[derive(Clone, Copy)]
pub struct Play(u16);

impl Play {
    #[inline]
    pub fn of(board: &Board, mv: Move) -> Self {
        Self(64 * u16::from(board.code(mv.from())) + u16::from(mv.to()))
    }

    /// Where the moves that follow this one lie in a continuation history. They overlap others.
    #[inline]
    pub fn continuations(self) -> usize {
        usize::from(self.0) * CONTINUATION_STRIDE % (1 << CONTINUATION_BITS)
    }
}

pub struct Histories {
    /// By play, and by whether the other side attacks each of its two squares.
    quiet: Counters<14, 15>,
    /// By play, and by the play of one ply before, and of two. Small tables have none.
    continuations: Option<[Counters<14, 9>; 2]>,
    /// By play and victim.
    noisy: Counters<14, 9>,
}

impl Histories {
    pub(super) fn new(size: Size) -> Self {
        let (has_all, scale) = (
            size.has_every_history(),
            usize::from(size.has_every_history()),
        );
        Self {
            quiet: Counters::new(1 << QUIET_BITS[scale]),
            continuations: has_all.then(|| [(); 2].map(|()| Counters::new(1 << CONTINUATION_BITS))),
            noisy: Counters::new(1 << NOISY_BITS[scale]),
        }
    }

    pub(super) fn forget(&self) {
        self.quiet.forget();
        self.continuations
            .iter()
            .flatten()
            .for_each(Counters::forget);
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
        let after = |back: usize| {
            let table = self.continuations.as_ref().zip(earlier[back]);
            table.map_or(0, |(tables, it)| tables[back].get(it ^ usize::from(play.0)))
        };
        self.quiet.get(quiet_index(play, mv, attacked)) + after(0) + after(1)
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
        for (table, earlier) in self.continuations.iter().flatten().zip(earlier) {
            if let Some(earlier) = earlier {
                table.update(earlier ^ usize::from(play.0), bonus);
            }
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
    usize::from(play.0) + PLAYS * (is_attacked(mv.from()) + 2 * is_attacked(mv.to()))
}

#[inline]
fn noisy_index(board: &Board, mv: Move) -> usize {
    usize::from(Play::of(board, mv).0) + PLAYS * usize::from(board.kind(mv.to()))
}

/// By how much searches have differed from the evaluation, in positions with the same pawns, or with
/// the same pieces of one side. It counts sixteenths of a centipawn. Small tables have none.
pub struct Corrections(Option<[Counters<10, 9>; 3]>);

impl Corrections {
    pub(super) fn new(size: Size) -> Self {
        let tables = || [(); 3].map(|()| Counters::new(2 << CORRECTION_BITS));
        Self(size.has_every_history().then(tables))
    }

    pub(super) fn forget(&self) {
        self.0.iter().flatten().for_each(Counters::forget);
    }

    /// In centipawns.
    #[inline]
    pub fn of(&self, board: &Board) -> i32 {
        let (Some([a, b, c]), [i, j, k]) = (&self.0, Self::indices(board)) else {
            return 0;
        };
        (a.get(i) + b.get(j) + c.get(k)) >> 4
    }

    pub fn update(&self, board: &Board, bonus: i32) {
        let bonus = bonus.clamp(-MOST_CORRECTION, MOST_CORRECTION);
        for (table, index) in self.0.iter().flatten().zip(Self::indices(board)) {
            table.update(index, bonus);
        }
    }

    #[inline]
    fn indices(board: &Board) -> [usize; 3] {
        let slot = |part: usize| board.part_keys[part] as usize % (1 << CORRECTION_BITS);
        [0, 1, 2].map(|part| board.side << CORRECTION_BITS | slot(part))
    }
}
