//! What is being played: the pieces, how they move, and where they start.

mod betza;
mod piece_rules;
mod reach;
mod ways;

use std::fmt;

pub use betza::BetzaError;
pub use piece_rules::PieceRules;
use reach::Reach;
pub(crate) use reach::between;
pub use ways::Ways;

use crate::{Colour, Kind, Piece, Square};

/// The Chess960 number of the usual starting position.
const USUAL_START: usize = 518;

/// A set of rules: an 8x8 board, six kinds of piece, and a win by checkmate.
#[derive(Clone)]
pub struct Game {
    pieces: [PieceRules; 6],
    back_rank: [Kind; 8],
    chess960: bool,
    orthodox: bool,
    /// By kind, then colour.
    moves: Vec<[Reach; 2]>,
    captures: Vec<[Reach; 2]>,
}

impl Game {
    /// Chess.
    pub fn chess() -> Self {
        Self::new(PieceRules::of_chess(), back_rank(USUAL_START), false)
    }

    /// Chess960, starting from position number `seed` mod 960 in the standard numbering.
    pub fn chess960(seed: u64) -> Self {
        Self::new(
            PieceRules::of_chess(),
            back_rank((seed % 960) as usize),
            true,
        )
    }

    /// The same game, with `kind` moving as the Betza text says, such as `fRsW` or `mNcB`.
    ///
    /// A pawn that moves in another way still promotes, but is no longer a
    /// [`pawn`](PieceRules::pawn).
    pub fn with_movement(mut self, kind: Kind, betza: &str) -> Result<Self, BetzaError> {
        let (moves, captures) = betza::parse(betza)?;
        self.pieces[kind.slot()].set_movement(moves, captures);
        Ok(Self::new(self.pieces, self.back_rank, self.chess960))
    }

    fn new(pieces: [PieceRules; 6], back_rank: [Kind; 8], chess960: bool) -> Self {
        let tables = |ways: fn(&PieceRules) -> Ways| {
            let of_piece = |piece| Colour::ALL.map(|colour| Reach::new(ways(piece), colour));
            pieces.iter().map(of_piece).collect()
        };
        Self {
            moves: tables(PieceRules::moves),
            captures: tables(PieceRules::captures),
            orthodox: pieces == PieceRules::of_chess(),
            pieces,
            back_rank,
            chess960,
        }
    }

    /// The rules of one kind of piece.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.slot()]
    }

    /// The kinds of piece, cheapest first.
    #[inline]
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<> {
        Kind::ALL.into_iter()
    }

    /// Whether king and rooks may start on any file, and castling is written king-takes-rook.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The squares on which `piece` could capture from `from`, whatever stands on them.
    #[inline]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: u64) -> u64 {
        self.captures[piece.kind.slot()][piece.colour.index()].from(from, occupied)
    }

    /// A piece's FEN letter: upper case for White.
    pub fn letter(&self, piece: Piece) -> char {
        let letter = self.piece(piece.kind).letter();
        match piece.colour {
            Colour::White => letter.to_ascii_uppercase(),
            Colour::Black => letter,
        }
    }

    /// The empty squares that `piece` can go to, apart from a double step.
    #[inline]
    pub(crate) fn quiet_targets(&self, piece: Piece, from: Square, occupied: u64) -> u64 {
        self.moves[piece.kind.slot()][piece.colour.index()].from(from, occupied) & !occupied
    }

    /// The squares that `piece` attacks by sliding over an empty board.
    #[inline]
    pub(crate) fn sliding_attacks(&self, piece: Piece, from: Square) -> u64 {
        self.captures[piece.kind.slot()][piece.colour.index()].slides_from(from)
    }

    pub(crate) fn kind_of_letter(&self, letter: char) -> Option<Kind> {
        self.kinds()
            .find(|&kind| self.piece(kind).letter() == letter.to_ascii_lowercase())
    }

    pub(crate) fn back_rank(&self) -> [Kind; 8] {
        self.back_rank
    }

    /// Whether every piece moves as in chess.
    pub(crate) fn is_orthodox(&self) -> bool {
        self.orthodox
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.pieces, self.back_rank, self.chess960)
            == (&other.pieces, other.back_rank, other.chess960)
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("pieces", &self.pieces)
            .field("chess960", &self.chess960)
            .finish_non_exhaustive()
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
