//! Forsyth-Edwards notation.

use std::{str::FromStr, sync::Arc};

use super::Position;
use crate::{Colour, Game, Square, Town, game::placement::Placement, printable::quoted};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text is not FEN.
    #[error("bad FEN: {0}")]
    Malformed(String),
    /// The text is FEN, but the rules cannot produce the position.
    #[error("impossible position: {0}")]
    Impossible(String),
    /// A castling right names a file that only Chess960 allows.
    #[error("the castling right {0:?} belongs to Chess960, and the game is chess")]
    NeedsChess960(char),
}

use FenError::Malformed;

impl Position {
    /// Reads a FEN. The fields after the side to move may be left off from the right.
    ///
    /// A castling right or an en passant square that the board contradicts is dropped, and so is an
    /// en passant square on which no capture is legal.
    pub fn from_fen(game: &Arc<Game>, fen: &str) -> Result<Self, FenError> {
        Self::from_fen_with_notices(game, fen).map(|(position, _)| position)
    }

    /// As [`from_fen`](Self::from_fen), with a sentence for each thing that the board contradicts.
    ///
    /// ```
    /// use cellchess_rules::{Game, Position};
    ///
    /// let fen = "4k3/8/8/8/8/8/8/4K3 w K e6";
    /// let (position, notices) = Position::from_fen_with_notices(&Game::chess().into(), fen)?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    /// assert_eq!(notices.len(), 2);
    /// # Ok::<(), cellchess_rules::FenError>(())
    /// ```
    pub fn from_fen_with_notices(
        game: &Arc<Game>,
        fen: &str,
    ) -> Result<(Self, Vec<String>), FenError> {
        let mut notices = Vec::new();
        // Word processors and web pages turn a lone hyphen into a dash.
        let fen = fen.replace(['–', '—', '−'], "-");
        let mut fields = fen.split_whitespace();
        let placement = fields.next().ok_or(Malformed("it is empty".into()))?;
        let mut position = Self::read_placement(game, placement)?;
        position.side_to_move = match fields.next() {
            Some("w" | "W") => Colour::White,
            Some("b" | "B") => Colour::Black,
            Some(other) => {
                return Err(Malformed(format!(
                    "the side to move is {}, not w or b",
                    quoted(other)
                )));
            }
            None => return Err(Malformed("the side to move, w or b, is missing".into())),
        };
        position.check_placement()?;
        let rights = fields.next().unwrap_or("-");
        if game.has_buildings() {
            let read = Town::read(rights).map_err(Malformed)?;
            position.change_town(|town| *town = read);
            position.check_mines()?;
        } else {
            notices.extend(position.read_castling_rights(rights)?);
        }
        if let Some(field) = fields.next().filter(|&field| field != "-") {
            let passed = Square::from_name(field).ok_or_else(|| {
                Malformed(format!(
                    "the en passant field is {}, not a square or -",
                    quoted(field)
                ))
            })?;
            if position.pawn_has_just_passed(passed) {
                position.offer_en_passant(passed);
            } else {
                notices.push(format!(
                    "the en passant square {passed} is dropped: no pawn of {}'s has just passed it",
                    !position.side_to_move
                ));
            }
        }
        position.halfmove_clock = counter(fields.next(), "halfmove clock", u16::MAX.into())?;
        position.move_number = counter::<u32>(fields.next(), "move number", u32::MAX)?.max(1);
        match fields.next() {
            Some(extra) => Err(Malformed(format!(
                "{} follows the six fields",
                quoted(extra)
            ))),
            None => Ok((position, notices)),
        }
    }

    /// A hole may be written as an empty square, but not the other way round.
    fn read_placement(game: &Arc<Game>, text: &str) -> Result<Self, FenError> {
        let placement = Placement::read(text, game.size(), &game.definition().pieces);
        let placement = placement.map_err(Malformed)?;
        let position = Self::placed(game, &placement);
        if let Some(square) = Square::each(placement.holes & !game.holes()).next() {
            return Err(FenError::Impossible(format!(
                "this game has no hole on {square}"
            )));
        }
        match Square::each(position.occupied() & game.holes()).next() {
            Some(square) => Err(FenError::Impossible(format!("{square} is a hole"))),
            None => Ok(position),
        }
    }

    /// The position as a FEN of six fields. A castling right is named by its rook's file only where
    /// `K` or `Q` would mean another rook, as in X-FEN.
    pub fn fen(&self) -> String {
        format!(
            "{} {} {} {} {} {}",
            self.placement_text(),
            ["w", "b"][self.side_to_move.index()],
            self.town()
                .map_or_else(|| self.castling_text(), Town::write),
            self.en_passant
                .map_or("-".into(), |square| square.to_string()),
            self.halfmove_clock,
            self.move_number
        )
    }

    fn placement_text(&self) -> String {
        let mut placement = Placement::empty(self.game.size());
        placement.holes = self.game.holes();
        for square in Square::all() {
            if let Some(piece) = self.piece_at(square) {
                placement.put(piece, square);
            }
        }
        placement.write(&self.game.definition().pieces)
    }
}

fn counter<T: FromStr + Default>(
    field: Option<&str>,
    name: &str,
    most: u32,
) -> Result<T, FenError> {
    match field {
        None | Some("-") => Ok(T::default()),
        Some(text) => text.parse().map_err(|_| {
            Malformed(format!(
                "the {name} is {}, not a number from 0 to {most}",
                quoted(text)
            ))
        }),
    }
}
