use std::array::from_fn;

use super::situation::Situation;
use super::weights::{PARAMETERS, Parameter};
use crate::{Colour, Kind, Piece, Square};

/// Piece-square tables and bonuses, tapered between middlegame and endgame for one position.
///
/// Every value is in centipawns for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaperedWeights {
    material: [i16; 6],
    /// By colour, kind and square.
    worth: [[[i16; 64]; 6]; 2],
    /// By [`bonus_row`], rank and situation.
    bonus: [[[i16; 4]; 8]; 13],
}

/// Weights are whole multiples of so many centipawns.
const STEP: i16 = 2;

impl TaperedWeights {
    pub(super) fn new(values: [f64; PARAMETERS]) -> Self {
        let steps = |value: f64| (value / f64::from(STEP)).round() as i16;
        let values = values.map(|value| steps(value).saturating_mul(STEP));
        let value = |at: Parameter| values[at.index].saturating_mul(at.sign);
        let colour = Colour::White;
        Self::tabulate(
            |kind| value(Parameter::material(Piece { colour, kind })),
            |piece, square| {
                let placement = value(Parameter::placement(piece, square));
                value(Parameter::material(piece)).saturating_add(placement)
            },
            |piece, rank, situation| value(Parameter::bonus(piece, rank, situation)),
        )
    }

    /// Asks for each value once.
    pub(super) fn tabulate(
        material: impl Fn(Kind) -> i16,
        worth: impl Fn(Piece, Square) -> i16,
        bonus: impl Fn(Option<Piece>, u8, Situation) -> i16,
    ) -> Self {
        let fit = |value: i16| value / STEP * STEP;
        let pieces = Colour::ALL.map(|colour| Kind::ALL.map(|kind| Piece { colour, kind }));
        let worths = |piece| from_fn(|at| fit(worth(piece, Square::from_index(at as u8))));
        let bonuses =
            |piece, rank| Situation::ALL.map(|situation| fit(bonus(piece, rank, situation)));
        let piece_of_row = |row: usize| pieces.as_flattened().get(row).copied();
        Self {
            material: Kind::ALL.map(|kind| fit(material(kind))),
            worth: pieces.map(|side| side.map(worths)),
            bonus: from_fn(|row| from_fn(|rank| bonuses(piece_of_row(row), rank as u8))),
        }
    }

    /// What a white piece of this kind is worth, wherever it stands.
    pub fn material(&self, kind: Kind) -> i16 {
        self.material[kind.slot()]
    }

    /// Material and placement.
    pub fn worth(&self, piece: Piece, square: Square) -> i16 {
        self.worth[piece.colour.index()][piece.kind.slot()][square.index()]
    }

    /// What a square on `rank` earns White by its `situation`, with `piece` on it.
    pub fn bonus(&self, piece: Option<Piece>, rank: u8, situation: Situation) -> i16 {
        self.bonus[bonus_row(piece)][usize::from(rank)][situation as usize]
    }
}

/// White's six kinds, then Black's, then an empty square.
fn bonus_row(piece: Option<Piece>) -> usize {
    piece.map_or(12, |piece| 6 * piece.colour.index() + piece.kind.slot())
}
