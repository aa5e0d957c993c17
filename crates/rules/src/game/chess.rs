//! Chess and Chess960.

use super::{Castling, Definition, Game, Origin, PieceRules, Placement, SpecialMoves, Win};
use crate::{Colour, Kind, Piece, Square};

impl Game {
    /// The Chess960 number of the usual starting position.
    pub const USUAL_START: u64 = 518;

    /// Chess.
    pub fn chess() -> Self {
        let definition = definition("Chess", Self::USUAL_START as usize, Castling::Chess);
        Self::new(definition, Origin::Chess)
    }

    /// Chess960, starting from position number `seed` mod 960 in the standard numbering.
    pub fn chess960(seed: u64) -> Self {
        let definition = definition("Chess960", (seed % 960) as usize, Castling::Chess960);
        Self::new(definition, Origin::Chess960(seed))
    }
}

pub(crate) fn pieces() -> [PieceRules; 6] {
    let mut pieces = [
        ('p', "pawn", "fmWfcF", 100),
        ('n', "knight", "N", 320),
        ('b', "bishop", "B", 330),
        ('r', "rook", "R", 500),
        ('q', "queen", "Q", 950),
        ('k', "king", "K", 0),
    ]
    .map(|(letter, name, betza, value)| PieceRules {
        value,
        ..PieceRules::new(letter, name, betza).expect("chess is valid Betza")
    });
    pieces[Kind::PAWN.slot()].promotes = vec![Kind::QUEEN, Kind::ROOK, Kind::BISHOP, Kind::KNIGHT];
    pieces[Kind::KING.slot()].crown();
    pieces
}

fn definition(name: &str, number: usize, castling: Castling) -> Definition {
    let mut start = Placement::empty(8);
    for colour in Colour::ALL {
        for (file, officer) in (0..).zip(back_rank(number)) {
            for (rank, kind) in [(0, officer), (1, Kind::PAWN)] {
                start.put(Piece { colour, kind }, Square::new(file, colour.rank(rank)));
            }
        }
    }
    Definition {
        name: name.into(),
        start,
        win: Win::Checkmate,
        sandwich: false,
        special_moves: SpecialMoves::all(castling),
        buildings: false,
        pieces: pieces(),
    }
}

/// Scharnagl's numbering: the digits of `number` place the bishops, the queen and the knights, and
/// the king stands between the rooks on the three files that remain.
fn back_rank(number: usize) -> [Kind; 8] {
    let mut rank = vec![Kind::ROOK, Kind::KING, Kind::ROOK];
    let mut knight_pairs = (0..5).flat_map(|a| (a + 1..5).map(move |b| [a, b]));
    for file in knight_pairs
        .nth(number / 96)
        .expect("ten pairs cover 960 numbers")
    {
        rank.insert(file, Kind::KNIGHT);
    }
    rank.insert(number / 16 % 6, Kind::QUEEN);
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    rank.insert(light.min(dark), Kind::BISHOP);
    rank.insert(light.max(dark), Kind::BISHOP);
    std::array::from_fn(|file| rank[file])
}
