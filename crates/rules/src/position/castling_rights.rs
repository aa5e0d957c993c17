//! The castling field of a FEN, in its usual, X-FEN and Shredder forms.

use super::{FenError, Position, Wing};
use crate::{Colour, Kind, Square};

impl Position {
    /// Grants every right that `KQkq` would.
    pub(super) fn grant_castling_rights(&mut self) {
        for right in "KQkq".chars() {
            (self.grant_castling_right(right)).expect("K and Q are rights in every game");
        }
    }

    /// Grants the rights of a FEN's field, and gives a notice if any cannot be granted.
    pub(super) fn read_castling_rights(&mut self, field: &str) -> Result<Option<String>, FenError> {
        let mut dropped = String::new();
        for right in field.chars().filter(|&letter| letter != '-') {
            if !self.grant_castling_right(right)? && !dropped.contains(right) {
                dropped.push(right);
            }
        }
        let cause = if !self.game.has_castling() {
            "this game has no castling"
        } else if self.game.is_chess960() {
            "a right needs the king and a rook on the first rank, and a wing has one at most"
        } else {
            "outside Chess960 a right needs the king and the rook on their usual squares"
        };
        Ok(match dropped.len() {
            0 => None,
            1 => Some(format!("the castling right {dropped} is dropped: {cause}")),
            _ => Some(format!(
                "the castling rights {dropped} are dropped: {cause}"
            )),
        })
    }

    /// Tells whether the board allows the right.
    fn grant_castling_right(&mut self, right: char) -> Result<bool, FenError> {
        if !self.game.has_castling() && "kqabcdefgh".contains(right.to_ascii_lowercase()) {
            return Ok(false);
        } else if !self.game.has_castling() {
            return Err(no_right(right));
        }
        let colour = Colour::of_case(right);
        if self.royals(colour) == 0 {
            return Ok(false);
        }
        let king = self.king(colour);
        let allowed = |rook: &Square| {
            self.game.is_chess960() || (king.file() == 4 && matches!(rook.file(), 0 | 7))
        };
        let rook = match right.to_ascii_lowercase() {
            'k' => self.outermost_rook(colour, Wing::King).filter(allowed),
            'q' => self.outermost_rook(colour, Wing::Queen).filter(allowed),
            'a'..='h' => {
                let named = |rook: &Square| rook.file_letter() == right.to_ascii_lowercase();
                match self.home_rooks(colour).find(named) {
                    Some(rook) if !allowed(&rook) => return Err(FenError::NeedsChess960(right)),
                    rook => rook,
                }
            }
            _ => return Err(no_right(right)),
        };
        let rook = rook.filter(|&rook| {
            let granted = self.castling_rook(colour, Wing::of(king, rook));
            granted.is_none_or(|granted| granted == rook)
        });
        self.castling_rooks |= rook.map_or(0, Square::bit);
        Ok(rook.is_some())
    }

    /// The rooks that share the first rank with their king.
    fn home_rooks(&self, colour: Colour) -> impl Iterator<Item = Square> {
        let (home, king) = (colour.rank(0), self.king(colour));
        Square::each(self.pieces(colour, Kind::ROOK))
            .filter(move |rook| rook.rank() == home && king.rank() == home)
    }

    fn outermost_rook(&self, colour: Colour, wing: Wing) -> Option<Square> {
        let king = self.king(colour);
        let rooks = self
            .home_rooks(colour)
            .filter(|&rook| Wing::of(king, rook) == wing);
        rooks.max_by_key(|rook| rook.file().abs_diff(king.file()))
    }

    pub(super) fn castling_text(&self) -> String {
        let mut text = String::new();
        for colour in Colour::ALL {
            for (wing, letter) in [(Wing::King, 'k'), (Wing::Queen, 'q')] {
                let Some(rook) = self.castling_rook(colour, wing) else {
                    continue;
                };
                let outermost = self.outermost_rook(colour, wing) == Some(rook);
                let letter = if outermost {
                    letter
                } else {
                    rook.file_letter()
                };
                text.push(colour.cased(letter));
            }
        }
        if text.is_empty() { "-".into() } else { text }
    }
}

fn no_right(letter: char) -> FenError {
    FenError::Malformed(format!("{letter:?} is not a castling right"))
}
