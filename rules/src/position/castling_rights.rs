//! The castling field of a FEN, in its usual, X-FEN and Shredder forms.

use super::{FenError, Position, Wing};
use crate::{Colour, Kind, Square};

impl Position {
    /// Grants every right that `KQkq` would.
    pub(super) fn grant_castling_rights(&mut self) {
        for right in "KQkq".chars() {
            if self.royals(Colour::of_case(right)) != 0 {
                (self.read_castling_right(right)).expect("K and Q are rights in every game");
            }
        }
    }

    pub(super) fn read_castling_right(&mut self, right: char) -> Result<(), FenError> {
        if !self.game.has_special_moves() && "kqabcdefgh".contains(right.to_ascii_lowercase()) {
            return Ok(());
        } else if !self.game.has_special_moves() {
            return Err(no_right(right));
        }
        let colour = Colour::of_case(right);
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
        if let Some(rook) = rook {
            if self
                .castling_rook(colour, Wing::of(king, rook))
                .is_some_and(|other| other != rook)
            {
                let reason = format!("{colour} has two castling rights on one side of the king");
                return Err(FenError::Impossible(reason));
            }
            self.castling_rooks |= rook.bit();
        }
        Ok(())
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
