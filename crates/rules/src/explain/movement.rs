//! [`MoveMask`] in words.

use super::listed;
use crate::{MoveMask, PieceRules};

/// Sets of the five directions of a step or slide, each before those that it contains.
const LINES: [(u16, &str); 9] = [
    (0b11111, "in any direction"),
    (0b10101, "along a rank or file"),
    (0b01010, "diagonally"),
    (0b10001, "straight forward or back"),
    (0b00001, "straight forward"),
    (0b00010, "diagonally forward"),
    (0b00100, "sideways"),
    (0b01000, "diagonally back"),
    (0b10000, "straight back"),
];
const LEAPS: [(u16, &str); 7] = [
    (0b1111, "in any direction"),
    (0b0011, "forward"),
    (0b1100, "backward"),
    (0b0001, "two ranks forward"),
    (0b0010, "one rank forward"),
    (0b0100, "one rank back"),
    (0b1000, "two ranks back"),
];

pub(super) fn in_words(piece: &PieceRules) -> String {
    let [moves, captures] = [piece.moves(), piece.captures()].map(MoveMask::without_needless_steps);
    if moves == captures {
        format!("It moves and captures by {}.", phrase(moves))
    } else if captures == MoveMask::NONE {
        format!("It moves by {}, and never captures.", phrase(moves))
    } else if moves == MoveMask::NONE {
        format!("It moves only to capture, by {}.", phrase(captures))
    } else {
        let (moves, captures) = (phrase(moves), phrase(captures));
        format!("It moves by {moves}. It captures by {captures}.")
    }
}

fn phrase(ways: MoveMask) -> String {
    let travels = [
        ("sliding", ways.bits() >> 5 & 0b11111, &LINES[..]),
        ("one step", ways.bits() & 0b11111, &LINES[..]),
        ("a knight's leap", ways.bits() >> 10, &LEAPS[..]),
    ];
    let travels = travels.into_iter().filter(|&(_, bits, _)| bits != 0);
    let phrases = travels.map(|(travel, mut left, names)| {
        let directions = names.iter().filter_map(|&(set, name)| {
            let fits = left & set == set;
            left &= if fits { !set } else { u16::MAX };
            fits.then_some(name)
        });
        format!("{travel} {}", listed(directions, "or"))
    });
    Vec::from_iter(phrases).join(", or by ")
}
