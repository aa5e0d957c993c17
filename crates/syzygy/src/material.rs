//! The men of an ending, which name its tables.

use std::fmt;

use cellchess_rules::{Colour, Kind, Piece, Position};

/// No table has more.
pub(crate) const MOST_MEN: usize = 7;
/// By the kind's number, from 1.
const LETTERS: &str = "PNBRQK";

/// How many men of each kind the two sides have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        let count = |colour, kind| position.pieces(colour, kind).count_ones() as u8;
        Self(Colour::ALL.map(|colour| Kind::ALL.map(|kind| count(colour, kind))))
    }

    pub fn of_men(men: impl IntoIterator<Item = Piece>) -> Self {
        let mut material = Self::default();
        for Piece { colour, kind } in men {
            material.0[colour.index()][usize::from(kind.number() - 1)] += 1;
        }
        material
    }

    /// From a name such as `KQvKR`.
    pub fn named(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v')?;
        let mut men = Vec::new();
        for (colour, army) in Colour::ALL.into_iter().zip([white, black]) {
            if army.matches('K').count() != 1 {
                return None;
            }
            for letter in army.chars() {
                let kind = Kind::new(LETTERS.find(letter)? as u8 + 1)?;
                men.push(Piece { colour, kind });
            }
        }
        (3..=MOST_MEN)
            .contains(&men.len())
            .then(|| Self::of_men(men))
    }

    pub fn men(self) -> usize {
        self.counts().map(usize::from).sum()
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    /// With the sides in the order of a file's name: the one with more men, or dearer ones, first.
    pub fn stronger_first(self) -> Self {
        let strength = |mut army: [u8; 6]| {
            army.reverse();
            (army.iter().sum::<u8>(), army)
        };
        match strength(self.0[0]) >= strength(self.0[1]) {
            true => self,
            false => self.swapped(),
        }
    }

    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|army| army[0] > 0).count()
    }

    /// Whether some man but a king is the only one of its kind and colour.
    pub fn has_unique_man(self) -> bool {
        self.counts().filter(|&count| count == 1).count() > 2
    }

    /// The endings that a capture leads to, but for bare kings.
    pub fn after_captures(self) -> impl Iterator<Item = Self> {
        let victims = (0..2).flat_map(|side| (0..5).map(move |kind| (side, kind)));
        victims.filter_map(move |(side, kind): (usize, usize)| {
            let mut left = self;
            left.0[side][kind] = left.0[side][kind].checked_sub(1)?;
            (left.men() > 2).then(|| left.stronger_first())
        })
    }

    fn counts(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().flatten()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [white, black] = self.0.map(|army| {
            let men = (0..6).rev();
            String::from_iter(men.map(|kind| LETTERS[kind..=kind].repeat(army[kind].into())))
        });
        write!(out, "{white}v{black}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_and_written_with_the_stronger_side_first() {
        let named = |name| Material::named(name).map(|it| it.stronger_first().to_string());
        assert_eq!(named("KRvKQ").unwrap(), "KQvKR");
        assert_eq!(named("KQvKPP").unwrap(), "KPPvKQ");
        for other in ["KvK", "KQvR", "KQvKX", "KQQQvKQQQ", "notes"] {
            assert_eq!(named(other), None);
        }
    }
}
