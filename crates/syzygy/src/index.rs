//! A position's place in a table.
//!
//! The men come in *groups*, and each group's squares are one digit of a number in mixed radix. The
//! board is first turned so that the leading group stands in a standard corner, which leaves out
//! the positions that are only reflections of others.

use std::io;
use std::sync::LazyLock;

use cellchess_rules::{Kind, Piece, Position, Square};

use crate::damaged;
use crate::material::Material;

/// What XOR does to a square's number.
const MIRROR_FILES: u8 = 7;
const MIRROR_RANKS: u8 = 56;
/// b1, c1, d1, c2, d2 and d3 lie below the long diagonal, and a1 to d4 on it.
const TRIANGLE: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const SQUARES_BELOW: u64 = 28;
/// The ways for three men to stand, by the first of them that is off the diagonal.
const TRIOS: [u64; 4] = [
    6 * 63 * 62,
    4 * SQUARES_BELOW * 62,
    4 * 7 * SQUARES_BELOW,
    4 * 7 * 6,
];

/// The ways for two kings to stand. Those with both on the diagonal come last.
static KING_PAIRS: LazyLock<Vec<[u8; 2]>> = LazyLock::new(|| {
    let are_apart = |[a, b]: [u8; 2]| (a / 8).abs_diff(b / 8) > 1 || (a % 8).abs_diff(b % 8) > 1;
    let pairs = TRIANGLE.iter().flat_map(|&a| (0..64).map(move |b| [a, b]));
    let pairs = pairs.filter(|&[a, b]| are_apart([a, b]) && (height(a) < 0 || height(b) <= 0));
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by_key(|pair| pair.iter().all(|&king| height(king) == 0));
    pairs
});

/// How one part of a table numbers its positions.
pub(crate) struct Indexer {
    men: Vec<Piece>,
    groups: Vec<Group>,
    /// How many numbers there are.
    pub size: u64,
}

struct Group {
    men: usize,
    /// The place value of its digit.
    weight: u64,
}

impl Indexer {
    /// `places` says which digits belong to the leading group and to the other side's pawns. Where
    /// pawns lead, the foremost stands on `file`.
    pub fn new(men: Vec<Piece>, places: [u8; 2], file: u8) -> io::Result<Self> {
        let material = Material::of_men(men.iter().copied());
        let runs = |men: &[Piece]| Vec::from_iter(men.chunk_by(Piece::eq).map(<[_]>::len));
        let (lengths, leading_ways) = match material.sides_with_pawns() {
            0 if material.has_unique_man() => {
                ([vec![3], runs(&men[3..])].concat(), TRIOS.iter().sum())
            }
            0 => ([vec![2], runs(&men[2..])].concat(), KING_PAIRS.len() as u64),
            _ => (runs(&men), pawn_ways(file, 7, runs(&men)[0])),
        };
        let placed_by_header = material.sides_with_pawns().max(1);
        let pawns: usize = lengths[..material.sides_with_pawns()].iter().sum();
        if (men.iter().enumerate()).any(|(at, man)| (man.kind == Kind::PAWN) != (at < pawns)) {
            return Err(damaged("its pawns do not come first"));
        }

        let mut groups = Vec::from_iter(lengths.iter().map(|&men| Group { men, weight: 0 }));
        let (mut size, mut others) = (1, placed_by_header..groups.len());
        for place in 0..groups.len() as u8 {
            let named = places[..placed_by_header]
                .iter()
                .position(|&it| it == place);
            let group = named.or_else(|| others.next());
            let group = group.ok_or_else(|| damaged("its men are in no order"))?;
            let taken = lengths[..group].iter().sum::<usize>() as u64;
            groups[group].weight = size;
            size *= match group {
                0 => leading_ways,
                _ if group < placed_by_header => binomial(48 - taken, lengths[group]),
                _ => binomial(64 - taken, lengths[group]),
            };
        }
        Ok(Self { men, groups, size })
    }

    pub fn material(&self) -> Material {
        Material::of_men(self.men.iter().copied())
    }

    /// The file, from a to d, that picks the part of a table with pawns.
    pub fn leading_file(&self, position: &Position) -> usize {
        let Piece { colour, kind } = self.men[0];
        let files = Square::each(position.pieces(colour, kind)).map(Square::file);
        let file = files.map(|file| file.min(7 - file)).min();
        file.filter(|_| kind == Kind::PAWN).unwrap_or(0).into()
    }

    /// The position must have just this material. None means that the header is wrong.
    pub fn index(&self, position: &Position) -> Option<u64> {
        let mut left = position.occupied();
        let mut take = |man: &Piece| {
            let square = Square::each(left & position.pieces(man.colour, man.kind)).next()?;
            left ^= square.bit();
            Some(square.index() as u8)
        };
        let mut squares = Option::<Vec<u8>>::from_iter(self.men.iter().map(&mut take))?;

        let mut taken = self.groups[0].men;
        let mut index = self.groups[0].weight
            * match self.men[0].kind {
                Kind::PAWN => leading_pawns(&mut squares, taken),
                _ => leading_pieces(&mut squares, taken)?,
            };
        for group in &self.groups[1..] {
            let (before, own) = squares[..taken + group.men].split_at_mut(taken);
            own.sort_unstable();
            let first_square = if self.men[taken].kind == Kind::PAWN {
                8
            } else {
                0
            };
            let among_free = |&square: &u8| skipping(square, before) - first_square;
            index += group.weight * combination(own.iter().map(among_free));
            taken += group.men;
        }
        Some(index)
    }
}

/// Turns the board for the first `count` men, which are pawns, and gives their digit.
fn leading_pawns(squares: &mut [u8], count: usize) -> u64 {
    squares[..count].sort_unstable_by_key(|&square| pawn_order(square));
    let foremost = count - 1;
    if squares[foremost] % 8 > 3 {
        turn(squares, |square| square ^ MIRROR_FILES);
        squares[..foremost].sort_unstable_by_key(|&square| pawn_order(square));
    }
    pawn_ways(squares[foremost] % 8, squares[foremost] / 8, count)
        + combination(squares[..foremost].iter().map(|&it| pawn_order(it)))
}

/// From 47 on a2, up the outer files and inwards, to 0 on e7.
fn pawn_order(square: u8) -> u64 {
    let (file, rank) = (square % 8, square / 8);
    u64::from(47 - 12 * file.min(7 - file) - 2 * (rank - 1) - file / 4)
}

/// The ways for `count` pawns to stand with the foremost on `file`, below `rank`.
fn pawn_ways(file: u8, rank: u8, count: usize) -> u64 {
    let ways = (1..rank).map(|rank| binomial(pawn_order(8 * rank + file), count - 1));
    ways.sum()
}

/// The same for two kings, or for three men that all differ.
fn leading_pieces(squares: &mut [u8], count: usize) -> Option<u64> {
    if squares[0] % 8 > 3 {
        turn(squares, |square| square ^ MIRROR_FILES);
    }
    if squares[0] / 8 > 3 {
        turn(squares, |square| square ^ MIRROR_RANKS);
    }
    let first_off = squares[..count].iter().position(|&it| height(it) != 0);
    if first_off.is_some_and(|man| height(squares[man]) > 0) {
        turn(squares, |square| square % 8 * 8 + square / 8);
    }
    let &[a, b, c] = &squares[..count] else {
        let pair = KING_PAIRS.iter().position(|it| *it == squares[..2]);
        return Some(pair? as u64);
    };
    let below = |square: u8| (0..square).filter(|&it| height(it) < 0).count() as u64;
    let [rank_a, rank_b, rank_c] = [a, b, c].map(|square| square / 8);
    let (on_a, on_b) = (u64::from(rank_a), skipping(rank_b, &[rank_a]));
    let case = first_off.unwrap_or(3);
    let within = match case {
        0 => {
            let in_triangle = TRIANGLE.iter().position(|&it| it == a)? as u64;
            (in_triangle * 63 + skipping(b, &[a])) * 62 + skipping(c, &[a, b])
        }
        1 => (on_a * SQUARES_BELOW + below(b)) * 62 + skipping(c, &[a, b]),
        2 => (on_a * 7 + on_b) * SQUARES_BELOW + below(c),
        _ => (on_a * 7 + on_b) * 6 + skipping(rank_c, &[rank_a, rank_b]),
    };
    Some(TRIOS[..case].iter().sum::<u64>() + within)
}

fn turn(squares: &mut [u8], to: fn(u8) -> u8) {
    squares.iter_mut().for_each(|square| *square = to(*square));
}

/// How far a square is above the diagonal from a1 to h8.
fn height(square: u8) -> i8 {
    (square / 8) as i8 - (square % 8) as i8
}

/// The number of `place` among those that are not `taken`.
fn skipping(place: u8, taken: &[u8]) -> u64 {
    u64::from(place) - taken.iter().filter(|&&it| it < place).count() as u64
}

/// The number of a set of rising places, in the combinatorial number system.
fn combination(places: impl Iterator<Item = u64>) -> u64 {
    places.zip(1..).map(|(place, k)| binomial(place, k)).sum()
}

fn binomial(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, taken| {
        ways * n.saturating_sub(taken) / (taken + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leading_groups_have_their_published_sizes() {
        assert_eq!(KING_PAIRS.len(), 462);
        assert_eq!(TRIOS.iter().sum::<u64>(), 31_332);
        let two_pawns = [0, 1, 2, 3].map(|file| pawn_ways(file, 7, 2));
        assert_eq!(two_pawns, [252, 180, 108, 36]);
    }
}
