//! A labelled position, packed small: there are tens of millions.

use cellchess_protocol::job::layout::{BLACK, FIRST_ROW, ROWS, piece_code};
use cellchess_protocol::job::neurons::relative_square;
use cellchess_rules::{Colour, Position, Square};

/// Centipawns that multiply the odds of winning by e. This fixes the scale of the network's scores.
pub const SCALE: f32 = 200.0;

/// The points that a side with this score can expect.
pub fn points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

/// Four bits for each square's piece, the target in 16, and whether Black is to move.
#[derive(Clone, Copy)]
pub struct Sample(pub [u8; Self::BYTES]);

/// A piece as the network sees it.
#[derive(Clone, Copy, Default)]
pub struct Feature {
    pub row: u16,
    pub is_black: bool,
}

impl Sample {
    pub const BYTES: usize = 35;

    /// `target` is the points that White should expect.
    pub fn new(position: &Position, target: f32) -> Self {
        let mut bytes = [0; Self::BYTES];
        for square in
            Square::each(position.occupied_by(Colour::White) | position.occupied_by(Colour::Black))
        {
            let at = square.index();
            bytes[at / 2] |= piece_code(position.piece_at(square)) << (at % 2 * 4);
        }
        [bytes[32], bytes[33]] = ((target * f32::from(u16::MAX)).round() as u16).to_le_bytes();
        bytes[34] = position.side_to_move().index() as u8;
        Self(bytes)
    }

    pub fn target(&self) -> f32 {
        f32::from(u16::from_le_bytes([self.0[32], self.0[33]])) / f32::from(u16::MAX)
    }

    /// 1 if White is to move, and else -1.
    pub fn mover(&self) -> f32 {
        if self.0[34] == 0 { 1.0 } else { -1.0 }
    }

    /// Its pieces, with the rows that `row_of` gives them.
    #[inline(always)]
    pub fn features<'a>(&self, far_rank: u8, room: &'a mut [Feature; 64]) -> &'a [Feature] {
        let mut count = 0;
        for (quarter, bytes) in self.0.as_chunks::<8>().0.iter().enumerate() {
            let mut codes = u64::from_le_bytes(*bytes);
            while codes != 0 {
                let shift = codes.trailing_zeros() & !3;
                let (code, square) = (
                    (codes >> shift) as u8 & 15,
                    16 * quarter as u8 + shift as u8 / 4,
                );
                codes &= !(15 << shift);
                let is_black = code & BLACK != 0;
                let square = relative_square(square, is_black, far_rank);
                let address = 64 * u16::from(code & 7) + u16::from(square);
                let row = address.wrapping_sub(FIRST_ROW as u16).min(ROWS as u16 - 1);
                room[count & 63] = Feature { row, is_black };
                count += 1;
            }
        }
        &room[..count]
    }
}
