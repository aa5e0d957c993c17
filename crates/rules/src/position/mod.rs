//! A valid position, and the moves that lead from it.

mod actions;
mod castling;
mod castling_rights;
mod ending;
mod fen;
mod key;
mod legal_moves;
mod make_move;
mod town_turn;
mod validity;

use std::{fmt, sync::Arc};

pub(crate) use castling::Hindrance;
pub use castling::Wing;
pub use fen::FenError;

use crate::{Colour, Game, Kind, Piece, Square, Town, game::placement::Placement};

/// A position that the rules of its game allow. Where the win is by checkmate, each side has one
/// king, and the side that just moved is not in check.
///
/// Sets of squares are bitboards: see [`Square::bit`] and [`Square::each`].
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    game: Arc<Game>,
    by_colour: [u64; 2],
    by_kind: [u64; 6],
    /// The rooks that may still castle.
    castling_rooks: u64,
    /// The key of the pieces alone, kept up to date as they move.
    placement_key: u64,
    side_to_move: Colour,
    en_passant: Option<Square>,
    halfmove_clock: u16,
    move_number: u32,
    yellow: u64,
    town: Option<Box<Town>>,
}

impl Position {
    /// The game's starting position.
    pub fn start(game: &Arc<Game>) -> Self {
        let mut position = Self::placed(game, &game.definition().start);
        position.grant_castling_rights();
        position
    }

    /// With these pieces, each on a square of its own, and no right to castle.
    ///
    /// ```
    /// use cellchess_rules::{Colour, Game, Position, Square};
    ///
    /// let chess = Game::chess().into();
    /// let start = Position::start(&chess);
    /// let pieces = || Square::all().filter_map(|it| Some((start.piece_at(it)?, it)));
    /// let same = Position::of_pieces(&chess, pieces(), Colour::Black)?;
    /// assert!(same.fen().ends_with("/RNBQKBNR b - - 0 1"));
    /// assert!(Position::of_pieces(&chess, pieces().chain(pieces()), Colour::Black).is_err());
    /// # Ok::<(), cellchess_rules::FenError>(())
    /// ```
    pub fn of_pieces(
        game: &Arc<Game>,
        pieces: impl IntoIterator<Item = (Piece, Square)>,
        side_to_move: Colour,
    ) -> Result<Self, FenError> {
        let mut position = Self::empty(game);
        position.side_to_move = side_to_move;
        for (piece, square) in pieces {
            if (position.occupied() | game.holes()) & square.bit() != 0 {
                return Err(FenError::Impossible(format!("{square} is not free")));
            }
            position.toggle(piece, square);
        }
        position.check_placement()?;
        Ok(position)
    }

    fn placed(game: &Arc<Game>, placement: &Placement) -> Self {
        let mut position = Self::empty(game);
        for (piece, square) in placement.pieces() {
            position.toggle(piece, square);
        }
        position
    }

    fn empty(game: &Arc<Game>) -> Self {
        Self {
            game: Arc::clone(game),
            by_colour: [0; 2],
            by_kind: [0; 6],
            castling_rooks: 0,
            placement_key: 0,
            side_to_move: Colour::White,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
            yellow: 0,
            town: game.has_buildings().then(Box::default),
        }
    }

    /// Puts `piece` on an empty square, or lifts it from its own.
    #[inline]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_colour[piece.colour.index()] ^= square.bit();
        self.by_kind[piece.kind.slot()] ^= square.bit();
        self.placement_key ^= key::of_piece(piece, square);
    }

    /// The rules in force.
    #[inline]
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// What stands on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let holds = |set: u64| set & square.bit() != 0;
        let colour = Colour::ALL
            .into_iter()
            .find(|&colour| holds(self.occupied_by(colour)))?;
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| holds(self.by_kind[kind.slot()]))?;
        Some(Piece { colour, kind })
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, colour: Colour, kind: Kind) -> u64 {
        self.by_colour[colour.index()] & self.by_kind[kind.slot()]
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn occupied_by(&self, colour: Colour) -> u64 {
        self.by_colour[colour.index()]
    }

    /// The squares of all pieces.
    #[inline]
    pub fn occupied(&self) -> u64 {
        self.by_colour[0] | self.by_colour[1]
    }

    /// The square of one side's royal piece as a set, which is empty if it has none.
    #[inline]
    pub fn royals(&self, colour: Colour) -> u64 {
        let is_royal = self.game.piece(Kind::KING).royal();
        self.pieces(colour, Kind::KING) * u64::from(is_royal)
    }

    /// The square of one side's king, in a game won by checkmate.
    ///
    /// # Panics
    /// In other games, if there is none: see [`royals`](Self::royals).
    #[inline]
    pub fn king(&self, colour: Colour) -> Square {
        Square::from_index(self.pieces(colour, Kind::KING).trailing_zeros() as u8)
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Colour {
        self.side_to_move
    }

    /// The square that a pawn has just passed over, if it can legally be taken there.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// A hash of all that makes two positions the same for the repetition rule. Its value may
    /// change between releases.
    pub fn key(&self) -> u64 {
        let turn = [0, key::BLACK_TO_MOVE][self.side_to_move.index()];
        Square::each(self.castling_rooks)
            .map(key::of_castling_rook)
            .chain(self.en_passant.map(key::of_en_passant))
            .chain(self.town().map(Town::key))
            .fold(self.placement_key ^ turn, |key, part| key ^ part)
    }

    /// The position with the board upside down and the colours swapped.
    ///
    /// # Panics
    /// If that would put a piece in a hole.
    pub fn mirrored(&self) -> Self {
        let flipped = |set: u64| set.swap_bytes() >> (8 * (8 - self.game.size()));
        assert_eq!(flipped(self.occupied()) & self.game.holes(), 0);
        let mut mirror = Self {
            castling_rooks: self.castling_rooks.swap_bytes(),
            side_to_move: !self.side_to_move,
            en_passant: self.en_passant.map(Square::mirrored),
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
            yellow: flipped(self.yellow),
            town: self.town().map(|town| Box::new(town.mirrored())),
            ..Self::empty(&self.game)
        };
        for square in Square::all() {
            if let Some(Piece { colour, kind }) = self.piece_at(square) {
                mirror.toggle(
                    Piece {
                        colour: !colour,
                        kind,
                    },
                    Square::new(square.file(), self.game.size() - 1 - square.rank()),
                );
            }
        }
        mirror
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
