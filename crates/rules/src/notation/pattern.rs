//! What a move's text says, before the position is asked what it means.

use crate::{Game, Kind, Square, Wing};

pub(super) enum Pattern {
    Castling(Wing),
    Travel(Travel),
}

/// A move other than castling, with as much of its origin as was written.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub kind: Option<Kind>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Kind>,
}

impl Travel {
    pub fn origin(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }
}

impl Pattern {
    /// Reads SAN, long algebraic or UCI. Marks of capture, check and merit are skipped.
    pub fn parse(game: &Game, text: &str) -> Option<Self> {
        let marks = |c: char| "+#!?†‡".contains(c) || c.is_whitespace();
        let text = text.trim_matches(marks);
        let text = text
            .strip_suffix("e.p.")
            .or(text.strip_suffix("ep"))
            .unwrap_or(text);
        let text = text.trim_end_matches(marks);
        // Where x is a piece's letter, it names the piece at the start and a promotion at the end.
        let names_piece = |at, c| {
            game.kind_of_letter(c).is_some() && ((at == 0 && c == 'X') || at + 1 == text.len())
        };
        let letters: Vec<char> = text
            .char_indices()
            .filter(|&(at, c)| !"xX×:-–—‑=/() ".contains(c) || names_piece(at, c))
            .map(|(_, c)| without_figurine(c))
            .collect();
        if letters.iter().all(|c| "Oo0".contains(*c)) {
            return match letters.len() {
                2 => Some(Self::Castling(Wing::King)),
                3 => Some(Self::Castling(Wing::Queen)),
                _ => None,
            };
        }

        let (letters, promotion) = match letters.split_last()? {
            (&last, rest) if last.is_alphabetic() => (rest, Some(game.kind_of_letter(last)?)),
            _ => (&letters[..], None),
        };
        let (mut origin, &[file, rank]) = letters.split_last_chunk()?;
        let to = Square::new(file_of(file)?, rank_of(rank)?);
        // A small b is a file, and a capital B a bishop. So too for any piece from a to h.
        let is_file = |c| ('a'..='h').contains(&c);
        let kind = take(&mut origin, |c| {
            game.kind_of_letter(c).filter(|_| !is_file(c))
        });
        let file = take(&mut origin, file_of);
        let rank = take(&mut origin, rank_of);
        origin.is_empty().then_some(Self::Travel(Travel {
            kind,
            file,
            rank,
            to,
            promotion,
        }))
    }
}

/// Removes the first letter if `read` understands it.
fn take<T>(letters: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let value = read(*letters.first()?)?;
    *letters = &letters[1..];
    Some(value)
}

fn file_of(letter: char) -> Option<u8> {
    "abcdefgh"
        .find(letter.to_ascii_lowercase())
        .map(|file| file as u8)
}

fn rank_of(digit: char) -> Option<u8> {
    "12345678".find(digit).map(|rank| rank as u8)
}

fn without_figurine(letter: char) -> char {
    match letter {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        _ => letter,
    }
}
