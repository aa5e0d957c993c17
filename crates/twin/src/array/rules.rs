//! The loaded movement, as sets of squares.

use cellchess_protocol::geometry::{HOPS, rank_set};
use cellchess_protocol::job::layout::{PIECE_TABLE, RULES_ADDRESS, piece_word, rules_word};

use super::lines::ray;

/// The hops that a slide can repeat.
const STEPS: usize = 5;

/// What wins the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Checkmate,
    Crown,
    FarRank,
    CaptureAll,
}

/// Where a piece gets from one square of an empty board.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub hops: u64,
    pub slides: u64,
}

pub struct Rules {
    /// By side, square and kind.
    moves: Box<[[[Reach; 8]; 64]; 2]>,
    captures: Box<[[[Reach; 8]; 64]; 2]>,
    /// By kind: the kinds that it promotes to. Like the sets below, it has a bit for each, from the first.
    pub promotions: [u8; 8],
    pub pawns: u8,
    pub royals: u8,
    pub mind_open_files: u8,
    pub goal: Goal,
    /// By side.
    pub far_ranks: [u64; 2],
    pub sandwich: bool,
    pub double_step: bool,
    pub is_chess: bool,
}

impl Rules {
    pub fn read(words: &[u16]) -> Self {
        let piece = |side: usize, kind: usize, word: u16| {
            words[usize::from(PIECE_TABLE + word) + 4 * (8 * side + kind)]
        };
        let reaches = |word| {
            let of_side = |side| {
                std::array::from_fn(|from| {
                    std::array::from_fn(|kind| reach(from as u8, piece(side, kind, word)))
                })
            };
            Box::new([of_side(0), of_side(1)])
        };
        let traits = |kind| piece(0, kind, piece_word::TRAITS);
        let kinds_with = |flag| {
            (0..6)
                .map(|it| u8::from(traits(it + 1) & flag != 0) << it)
                .sum()
        };
        let has = |flag| words[usize::from(RULES_ADDRESS)] & flag != 0;
        let far_rank =
            7 - 2 * u8::from(has(rules_word::SIX_RANKS)) - u8::from(has(rules_word::SEVEN_RANKS));
        let goals = [
            (rules_word::CHECKMATE, Goal::Checkmate),
            (rules_word::CROWN, Goal::Crown),
            (rules_word::FAR_RANK, Goal::FarRank),
        ];
        Self {
            moves: reaches(piece_word::MOVES),
            captures: reaches(piece_word::CAPTURES),
            promotions: std::array::from_fn(|kind| traits(kind) as u8 & 0x3f),
            pawns: kinds_with(piece_word::PAWN),
            royals: kinds_with(piece_word::ROYAL),
            mind_open_files: kinds_with(piece_word::MINDS_OPEN_FILE),
            goal: (goals.iter().find(|it| has(it.0))).map_or(Goal::CaptureAll, |it| it.1),
            far_ranks: [rank_set(far_rank), rank_set(0)],
            sandwich: has(rules_word::SANDWICH),
            double_step: has(rules_word::DOUBLE_STEP),
            is_chess: has(rules_word::CHESS_ENDINGS),
        }
    }

    /// By kind.
    #[inline]
    pub fn moves(&self, side: usize, from: u8) -> &[Reach; 8] {
        &self.moves[side & 1][usize::from(from & 63)]
    }

    #[inline]
    pub fn captures(&self, side: usize, from: u8) -> &[Reach; 8] {
        &self.captures[side & 1][usize::from(from & 63)]
    }

    #[inline]
    pub fn is_pawn(&self, kind: u8) -> bool {
        self.pawns << 1 >> (kind & 7) & 1 == 1
    }
}

/// `ways` has a bit for each hop, and then one for each slide.
fn reach(from: u8, ways: u16) -> Reach {
    let either_way = |way: usize, (files, ranks): (i8, i8), steps| match ways >> way & 1 {
        0 => 0,
        _ => ray(from, (files, ranks), steps) | ray(from, (-files, ranks), steps),
    };
    let mut reach = Reach::default();
    for (way, hop) in HOPS.into_iter().enumerate() {
        reach.hops |= either_way(way, hop, 1);
        if way < STEPS {
            reach.slides |= either_way(HOPS.len() + way, hop, 7);
        }
    }
    reach
}
