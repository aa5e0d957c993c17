//! The key `special_moves`: a list of moves, or the name of a game for as many of its own as can be kept.

use serde::Deserialize;

use crate::game::{Castling, SpecialMoves};
use crate::printable::quoted;

/// Each manner of castling, by the name of its game and of the move.
const CASTLINGS: [(Castling, &str, &str); 2] = [
    (Castling::Chess, "chess", "castling"),
    (Castling::Chess960, "chess960", "chess960-castling"),
];
const DOUBLE_STEP: &str = "double-step";
const EN_PASSANT: &str = "en-passant";

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "special_moves is \"chess\", \"chess960\", or a list such as [\"castling\"]"
)]
pub(super) enum Request {
    Game(String),
    Moves(Vec<String>),
}

impl Request {
    pub fn wanted(&self) -> Result<SpecialMoves, String> {
        match self {
            Self::Game(name) => match CASTLINGS.iter().find(|it| it.1 == name) {
                Some(&(castling, ..)) => Ok(SpecialMoves::all(castling)),
                None => Err(format!(
                    "special_moves is {}, not chess, chess960 or a list of moves",
                    quoted(name)
                )),
            },
            Self::Moves(names) => listed(&Vec::from_iter(names.iter().map(|it| it.trim()))),
        }
    }
}

fn listed(names: &[&str]) -> Result<SpecialMoves, String> {
    let known = [CASTLINGS[0].2, CASTLINGS[1].2, DOUBLE_STEP, EN_PASSANT];
    if let Some(other) = names.iter().find(|name| !known.contains(name)) {
        let (other, known) = (quoted(other), known.join(", "));
        return Err(format!("special_moves has {other}, not one of {known}"));
    }
    let double_step = names.contains(&DOUBLE_STEP);
    if double_step != names.contains(&EN_PASSANT) {
        return Err(format!(
            "the fabric cannot make one of {DOUBLE_STEP} and {EN_PASSANT} without the other"
        ));
    }
    let castling = CASTLINGS.iter().rfind(|it| names.contains(&it.2));
    Ok(SpecialMoves {
        castling: castling.map(|it| it.0),
        double_step,
    })
}

/// The key's value, if there are any.
pub(super) fn write(moves: SpecialMoves) -> Option<String> {
    let castling = CASTLINGS.iter().find(|it| Some(it.0) == moves.castling);
    match (castling, moves.double_step) {
        (Some((_, game, _)), true) => Some(format!("\"{game}\"")),
        (Some((.., name)), false) => Some(format!("[\"{name}\"]")),
        (None, true) => Some(format!("[\"{DOUBLE_STEP}\", \"{EN_PASSANT}\"]")),
        (None, false) => None,
    }
}
