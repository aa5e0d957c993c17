//! Betza's notation for movement, as Fairy-Stockfish reads it: atoms, each after optional prefixes.

use super::move_mask::{MoveMask, Way};

/// Why a movement in Betza notation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BetzaError {
    /// A letter that the fabric has no way to follow.
    #[error(
        "{letter:?}{} is not supported: use the atoms W F N R B Q K and the prefixes m c f b s v fh bh",
        meaning(*.0),
        letter = .0
    )]
    Unsupported(char),
    /// A doubled atom, whose leap repeats.
    #[error("\"NN\" (the nightrider) is not supported: a leap cannot repeat")]
    Nightrider,
    /// The text is empty, or ends in a prefix.
    #[error("a movement must end with one of the atoms W F N R B Q K")]
    NoAtom,
    /// The prefix leaves the atom no direction.
    #[error("the prefix {0:?} names no direction of {1}")]
    NoDirection(String, char),
}

fn meaning(letter: char) -> &'static str {
    match letter {
        'D' => " (the dabbaba's leap)",
        'A' => " (the alfil's leap)",
        'C' | 'L' => " (the camel's leap)",
        'Z' | 'J' => " (the zebra's leap)",
        'H' | 'G' => " (a leap of three squares)",
        'O' => " (castling)",
        'l' | 'r' => " (left or right alone)",
        'p' | 'g' | 'j' => " (hopping over a piece)",
        'n' => " (a leap that can be blocked)",
        'i' => " (a first move only)",
        'e' => " (en passant)",
        '0'..='9' => " (a slide of limited range)",
        _ => "",
    }
}

impl MoveMask {
    /// The ways to move and the ways to capture that a Betza text such as `fmWfcF` describes.
    pub fn from_betza(text: &str) -> Result<(Self, Self), BetzaError> {
        parse(text)
    }
}

fn parse(text: &str) -> Result<(MoveMask, MoveMask), BetzaError> {
    let (mut moves, mut captures) = (MoveMask::NONE, MoveMask::NONE);
    let mut prefixes = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if "mcfbsvh".contains(letter) {
            prefixes.push(letter);
            continue;
        }
        // A doubled atom repeats its step.
        let atom = match (letter, letters.next_if_eq(&letter)) {
            ('W', Some(_)) => 'R',
            ('F', Some(_)) => 'B',
            ('K', Some(_)) => 'Q',
            ('N', Some(_)) => return Err(BetzaError::Nightrider),
            _ => letter,
        };
        let ways = directed(atom, &prefixes)?;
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

/// The ways of `atom` that any direction among the `prefixes` picks.
fn directed(atom: char, prefixes: &str) -> Result<MoveMask, BetzaError> {
    let all = match atom {
        'W' => MoveMask::STRAIGHT_STEPS,
        'F' => MoveMask::DIAGONAL_STEPS,
        'K' => MoveMask::STRAIGHT_STEPS | MoveMask::DIAGONAL_STEPS,
        'R' => MoveMask::STRAIGHT_SLIDES,
        'B' => MoveMask::DIAGONAL_SLIDES,
        'Q' => MoveMask::STRAIGHT_SLIDES | MoveMask::DIAGONAL_SLIDES,
        'N' => MoveMask::LEAPS,
        _ => return Err(BetzaError::Unsupported(atom)),
    };
    let straight = matches!(atom, 'W' | 'R');
    let mut ways = MoveMask::NONE;
    for mut directions in prefixes.split(['m', 'c']) {
        while !directions.is_empty() {
            let (direction, rest) = directions.split_at(first_length(directions, straight));
            let picked = all.each().filter(|way| picks(direction, way, straight));
            match picked.map(|way| way.bit).reduce(|a, b| a | b) {
                Some(picked) => ways = ways | picked,
                None => return Err(BetzaError::NoDirection(direction.to_owned(), atom)),
            }
            directions = rest;
        }
    }
    Ok(if ways == MoveMask::NONE { all } else { ways })
}

/// The letters in the first direction. Off the rank and file, a letter for the other axis narrows
/// the one before it: `fsN` is the two wide forward leaps, while `fsW` is forward and sideways.
fn first_length(directions: &str, straight: bool) -> usize {
    match *directions.as_bytes() {
        [first, second, ..] if first == second || second == b'h' => 2,
        [first, second, ..] if !straight && (first == b's') != (second == b's') => 2,
        _ => 1,
    }
}

fn picks(direction: &str, way: &Way, straight: bool) -> bool {
    let narrow = way.forward.abs() >= way.aside;
    let wide = way.forward.abs() <= way.aside;
    // The half of a king or queen includes the rank that it stands on.
    let level = way.forward == 0 && !straight;
    match direction {
        "f" | "ff" => way.forward > 0 && narrow,
        "b" | "bb" => way.forward < 0 && narrow,
        "fh" => way.forward > 0 || level,
        "bh" => way.forward < 0 || level,
        "fs" => way.forward >= 0 && wide,
        "bs" => way.forward <= 0 && wide,
        "s" | "ss" => wide,
        "v" | "vv" => narrow,
        _ => false,
    }
}
