//! The `terms` evaluator, square by square.

use cellchess_protocol::job::layout::{MAX_BONUS, MAX_WORTH};
use cellchess_rules::{Piece, Position, Situation, Square, TaperedWeights};

pub(crate) const NAMES: [&str; 8] = [
    "material",
    "placement",
    "range",
    "defended",
    "check",
    "king_safety",
    "pawn_structure",
    "open_files",
];

/// Each square's material and placement, as a core holds them.
pub(crate) fn worths(blend: &TaperedWeights, position: &Position) -> [i16; 64] {
    std::array::from_fn(|index| {
        let square = Square::from_index(index as u8);
        let worth = position.piece_at(square).map(|it| blend.worth(it, square));
        worth.unwrap_or(0).clamp(-MAX_WORTH, MAX_WORTH)
    })
}

/// Each square's bonus, with the name of its term.
pub(crate) fn bonuses(blend: &TaperedWeights, position: &Position) -> [(&'static str, i16); 64] {
    let situations = Situation::of_every_square(position);
    std::array::from_fn(|index| {
        let square = Square::from_index(index as u8);
        let (piece, situation) = (position.piece_at(square), situations[index]);
        let exists = position.game().squares() & square.bit() != 0;
        let bonus = situation
            .filter(|_| exists)
            .map(|found| blend.bonus(piece, square.rank(), found));
        let bonus = bonus.unwrap_or(0).clamp(-MAX_BONUS, MAX_BONUS);
        (term_name(position, piece, situation), bonus)
    })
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
