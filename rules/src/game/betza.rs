//! Betza's notation for movement: atoms `W F N R B Q K`, each after optional prefixes.

use super::ways::{Way, Ways};

/// Why a movement in Betza notation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BetzaError {
    /// A letter that the fabric has no way to follow.
    #[error(
        "{0:?} is not supported: use the atoms W F N R B Q K and the prefixes m c f b s v fh bh"
    )]
    Unsupported(char),
    /// The text is empty, or ends in a prefix.
    #[error("a movement must end with one of the atoms W F N R B Q K")]
    NoAtom,
    /// The prefix leaves the atom no direction.
    #[error("the prefix {0:?} names no direction of {1}")]
    NoDirection(String, char),
}

/// The ways to move and the ways to capture that `text` describes.
pub(super) fn parse(text: &str) -> Result<(Ways, Ways), BetzaError> {
    let (mut moves, mut captures) = (Ways::NONE, Ways::NONE);
    let mut prefixes = String::new();
    for letter in text.chars() {
        if "mcfbsvh".contains(letter) {
            prefixes.push(letter);
            continue;
        }
        let ways = directed(letter, &prefixes.replace(['m', 'c'], ""))?;
        if prefixes.contains('m') || !prefixes.contains('c') {
            moves = moves | ways;
        }
        if prefixes.contains('c') || !prefixes.contains('m') {
            captures = captures | ways;
        }
        prefixes.clear();
    }
    if text.is_empty() || !prefixes.is_empty() {
        return Err(BetzaError::NoAtom);
    }
    Ok((moves, captures))
}

/// The ways of `atom` that any of the `directions` picks.
fn directed(atom: char, mut directions: &str) -> Result<Ways, BetzaError> {
    let all = match atom {
        'W' => Ways::STRAIGHT_STEPS,
        'F' => Ways::DIAGONAL_STEPS,
        'K' => Ways::STRAIGHT_STEPS | Ways::DIAGONAL_STEPS,
        'R' => Ways::STRAIGHT_SLIDES,
        'B' => Ways::DIAGONAL_SLIDES,
        'Q' => Ways::STRAIGHT_SLIDES | Ways::DIAGONAL_SLIDES,
        'N' => Ways::LEAPS,
        _ => return Err(BetzaError::Unsupported(atom)),
    };
    let mut ways = if directions.is_empty() {
        all
    } else {
        Ways::NONE
    };
    while !directions.is_empty() {
        // On a leap, a second letter narrows the first: `fsN` is the two wide forward leaps.
        let seconds = if atom == 'N' { "hs" } else { "h" };
        let paired = directions.starts_with(['f', 'b'])
            && directions[1..].starts_with(|second| seconds.contains(second));
        let (direction, rest) = directions.split_at(1 + usize::from(paired));
        let picked = all.each().filter(|way| picks(direction, way));
        match picked.map(|way| way.bit).reduce(|a, b| a | b) {
            Some(picked) => ways = ways | picked,
            None => return Err(BetzaError::NoDirection(direction.to_owned(), atom)),
        }
        directions = rest;
    }
    Ok(ways)
}

fn picks(direction: &str, way: &Way) -> bool {
    let narrow = way.forward.abs() >= way.aside;
    let wide = way.forward.abs() <= way.aside;
    match direction {
        "f" => way.forward > 0 && narrow,
        "b" => way.forward < 0 && narrow,
        "fh" => way.forward > 0,
        "bh" => way.forward < 0,
        "fs" => way.forward > 0 && wide,
        "bs" => way.forward < 0 && wide,
        "s" => wide,
        "v" => narrow,
        _ => false,
    }
}
