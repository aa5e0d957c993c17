use std::array::from_fn;

use super::situation::Situation;
use super::weights::{PARAMETERS, Parameter};
use crate::{Colour, Kind, Piece, Position, Square};

/// The weights for one phase of the game, rounded to what the fabric can hold.
///
/// Every value is in centipawns for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blend {
    material: [i16; 6],
    /// By colour, kind and square.
    worth: [[[i16; 64]; 6]; 2],
    /// By [`bonus_row`], rank and situation.
    bonus: [[[i16; 4]; 8]; 13],
}

impl Blend {
    /// The fabric counts in steps of this many centipawns, which saves a bit in every adder.
    #[doc(hidden)]
    pub const GRAIN: i16 = 2;
    /// The largest bonus that a leaf can hold.
    #[doc(hidden)]
    pub const MAX_BONUS: i16 = 62;
    /// The largest worth that leaves room in a leaf for any bonus.
    #[doc(hidden)]
    pub const MAX_WORTH: i16 = 1980;

    pub(super) fn new(values: [f64; PARAMETERS]) -> Self {
        let steps = |value: f64| (value / f64::from(Self::GRAIN)).round() as i16;
        let values = values.map(|value| steps(value).saturating_mul(Self::GRAIN));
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

    /// Asks for each value once, and cuts it to what a leaf can hold.
    pub(super) fn tabulate(
        material: impl Fn(Kind) -> i16,
        worth: impl Fn(Piece, Square) -> i16,
        bonus: impl Fn(Option<Piece>, u8, Situation) -> i16,
    ) -> Self {
        let fit = |value: i16, most: i16| value.clamp(-most, most) / Self::GRAIN * Self::GRAIN;
        let pieces = Colour::ALL.map(|colour| Kind::ALL.map(|kind| Piece { colour, kind }));
        let worths =
            |piece| from_fn(|at| fit(worth(piece, Square::from_index(at as u8)), Self::MAX_WORTH));
        let bonuses = |piece, rank| {
            Situation::ALL.map(|situation| fit(bonus(piece, rank, situation), Self::MAX_BONUS))
        };
        let piece_of_row = |row: usize| pieces.as_flattened().get(row).copied();
        Self {
            material: Kind::ALL.map(|kind| fit(material(kind), Self::MAX_WORTH)),
            worth: pieces.map(|side| side.map(worths)),
            bonus: from_fn(|row| from_fn(|rank| bonuses(piece_of_row(row), rank as u8))),
        }
    }

    /// What a white piece of this kind is worth, wherever it stands.
    #[doc(hidden)]
    pub fn material(&self, kind: Kind) -> i16 {
        self.material[kind.slot()]
    }

    /// Material and placement.
    #[doc(hidden)]
    pub fn worth(&self, piece: Piece, square: Square) -> i16 {
        self.worth[piece.colour.index()][piece.kind.slot()][square.index()]
    }

    #[doc(hidden)]
    pub fn bonus(&self, piece: Option<Piece>, rank: u8, situation: Situation) -> i16 {
        self.bonus[bonus_row(piece)][usize::from(rank)][situation as usize]
    }

    /// The 64 leaves computed afresh, square by square: the reference for the fabric's tests.
    #[doc(hidden)]
    pub fn leaves(&self, position: &Position) -> [i16; 64] {
        let situations = Situation::of_every_square(position);
        from_fn(|index| {
            let square = Square::from_index(index as u8);
            let piece = position.piece_at(square);
            piece.map_or(0, |piece| self.worth(piece, square))
                + situations[index].map_or(0, |found| self.bonus(piece, square.rank(), found))
        })
    }

    /// Splits the `leaves` that the fabric reported for `position` into named terms.
    ///
    /// The terms sum to the same score as the leaves.
    #[doc(hidden)]
    pub fn terms(&self, position: &Position, leaves: &[i16; 64]) -> Vec<(&'static str, i32)> {
        let mut terms = [
            "material",
            "placement",
            "range",
            "defended",
            "check",
            "king_safety",
            "pawn_structure",
            "open_files",
        ]
        .map(|name| (name, 0));
        let mut add = |name: &str, value: i16| {
            if let Some(term) = terms.iter_mut().find(|term| term.0 == name) {
                term.1 += i32::from(value);
            }
        };
        let situations = Situation::of_every_square(position);
        for square in Square::all() {
            let piece = position.piece_at(square);
            let material = piece.map_or(0, |piece| {
                self.material(piece.kind) * i16::from(piece.colour.forward())
            });
            let worth = piece.map_or(0, |piece| self.worth(piece, square));
            add("material", material);
            add("placement", worth - material);
            let name = term_name(position, piece, situations[square.index()]);
            add(name, leaves[square.index()] - worth);
        }
        terms.to_vec()
    }
}

/// White's six kinds, then Black's, then an empty square.
fn bonus_row(piece: Option<Piece>) -> usize {
    piece.map_or(12, |piece| 6 * piece.colour.index() + piece.kind.slot())
}

fn term_name(
    position: &Position,
    piece: Option<Piece>,
    situation: Option<Situation>,
) -> &'static str {
    let rules = piece.map(|piece| position.game().piece(piece.kind));
    match (rules, situation) {
        (Some(rules), Some(Situation::Besieged)) if rules.royal() => "check",
        (Some(rules), Some(Situation::Open)) if rules.royal() => "king_safety",
        (Some(rules), Some(Situation::Open | Situation::Defended)) if rules.pawn() => {
            "pawn_structure"
        }
        (Some(_), Some(Situation::Open)) => "open_files",
        (_, Some(Situation::Besieged | Situation::Open)) => "king_safety",
        (Some(_), _) => "defended",
        (None, _) => "range",
    }
}
