use super::situation::Situation;
use super::weights::{PARAMETERS, Parameter};
use crate::{Colour, Kind, Piece, Position, Square};

/// The weights for one phase of the game, rounded to what the fabric can hold.
///
/// Every value is in centipawns for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blend {
    values: [i16; PARAMETERS],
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
        Self {
            values: values.map(|value| steps(value).saturating_mul(Self::GRAIN)),
        }
    }

    /// What a white piece of this kind is worth, wherever it stands.
    #[doc(hidden)]
    pub fn material(&self, kind: Kind) -> i16 {
        let colour = Colour::White;
        self.value(Parameter::material(Piece { colour, kind }))
    }

    /// Material and placement.
    #[doc(hidden)]
    pub fn worth(&self, piece: Piece, square: Square) -> i16 {
        self.value(Parameter::material(piece))
            .saturating_add(self.value(Parameter::placement(piece, square)))
            .clamp(-Self::MAX_WORTH, Self::MAX_WORTH)
    }

    #[doc(hidden)]
    pub fn bonus(&self, piece: Option<Piece>, rank: u8, situation: Situation) -> i16 {
        self.value(Parameter::bonus(piece, rank, situation))
            .clamp(-Self::MAX_BONUS, Self::MAX_BONUS)
    }

    /// The 64 leaves computed afresh, square by square: the reference for the fabric's tests.
    #[doc(hidden)]
    pub fn leaves(&self, position: &Position) -> [i16; 64] {
        let situations = Situation::of_every_square(position);
        std::array::from_fn(|index| {
            let square = Square::from_index(index as u8);
            let piece = position.piece_at(square);
            piece.map_or(0, |piece| self.worth(piece, square))
                + situations[index].map_or(0, |found| self.bonus(piece, square.rank(), found))
        })
    }

    /// Splits the `leaves` that the fabric reported for `position` into named terms.
    ///
    /// The terms sum to the same score as the leaves.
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
            let material = piece.map_or(0, |piece| self.value(Parameter::material(piece)));
            let worth = piece.map_or(0, |piece| self.worth(piece, square));
            add("material", material);
            add("placement", worth - material);
            let name = term_name(position, piece, situations[square.index()]);
            add(name, leaves[square.index()] - worth);
        }
        terms.to_vec()
    }

    fn value(&self, parameter: Parameter) -> i16 {
        self.values[parameter.index].saturating_mul(parameter.sign)
    }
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
