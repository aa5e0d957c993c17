//! The first field of a FEN, for boards of any size and with `*` for a hole.

use super::{PieceRules, kind_of_letter};
use crate::{Colour, Piece, Square, printable::quoted};

/// A board and what stands on it, before anyone has asked whether the rules allow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub size: u8,
    pub holes: u64,
    cells: [Option<Piece>; 64],
}

impl Placement {
    pub fn empty(size: u8) -> Self {
        Self {
            size,
            holes: 0,
            cells: [None; 64],
        }
    }

    pub fn put(&mut self, piece: Piece, square: Square) {
        self.cells[square.index()] = Some(piece);
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        Square::all().filter_map(|square| Some((self.cells[square.index()]?, square)))
    }

    /// The board less its holes.
    pub fn squares(&self) -> u64 {
        let on_board = Square::all().filter(|at| at.file().max(at.rank()) < self.size);
        on_board.fold(0, |all, square| all | square.bit()) & !self.holes
    }

    /// Reads the ranks, the highest first. The error is the cause alone.
    pub fn read(text: &str, size: u8, pieces: &[PieceRules; 6]) -> Result<Self, String> {
        let ranks = text.split('/').count();
        if ranks != size.into() {
            let found = quoted(text);
            return Err(format!(
                "the board needs {size} ranks, and {found} has {ranks}"
            ));
        }
        let mut placement = Self::empty(size);
        for (rank, row) in (0..size).rev().zip(text.split('/')) {
            let mut file = 0;
            for letter in row.chars() {
                if let Some(empty @ 1..) = letter.to_digit(10) {
                    file += empty as usize;
                    continue;
                }
                let kind = kind_of_letter(pieces, letter);
                if kind.is_none() && letter != '*' {
                    return Err(format!("{letter:?} on rank {} is not a piece", rank + 1));
                }
                if file < size.into() {
                    let (colour, square) = (Colour::of_case(letter), Square::new(file as u8, rank));
                    match kind {
                        Some(kind) => placement.put(Piece { colour, kind }, square),
                        None => placement.holes |= square.bit(),
                    }
                }
                file += 1;
            }
            if file != size.into() {
                return Err(format!("rank {} has {file} squares, not {size}", rank + 1));
            }
        }
        Ok(placement)
    }

    pub fn write(&self, pieces: &[PieceRules; 6]) -> String {
        let letter = |square: Square| match self.cells[square.index()] {
            Some(Piece { colour, kind }) => Some(colour.cased(pieces[kind.slot()].letter)),
            None => (self.holes & square.bit() != 0).then_some('*'),
        };
        let row = |rank| -> String {
            let letters =
                Vec::from_iter((0..self.size).map(|file| letter(Square::new(file, rank))));
            let runs = letters.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].unwrap_or((b'0' + run.len() as u8).into()))
                .collect()
        };
        Vec::from_iter((0..self.size).rev().map(row)).join("/")
    }
}
