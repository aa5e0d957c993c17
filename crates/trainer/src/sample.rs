//! A labelled position, packed small: there are tens of millions.

use cellchess_evaluation::Man;
use cellchess_protocol::job::layout::piece_code;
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

    /// With a score in centipawns for White.
    pub fn scored(position: &Position, centipawns: f32) -> Self {
        Self::new(position, points(centipawns))
    }

    pub fn mover(&self) -> Colour {
        Colour::ALL[usize::from(self.0[34] != 0)]
    }

    #[inline(always)]
    pub fn men<'a>(&self, room: &'a mut [Man; 64]) -> &'a [Man] {
        let mut count = 0;
        for (quarter, bytes) in self.0.as_chunks::<8>().0.iter().enumerate() {
            let mut codes = u64::from_le_bytes(*bytes);
            while codes != 0 {
                let shift = codes.trailing_zeros() & !3;
                let code = (codes >> shift) as u8 & 15;
                codes &= !(15 << shift);
                room[count & 63] = (code, 16 * quarter as u8 + shift as u8 / 4);
                // A damaged file may hold codes that no man has.
                count += usize::from((1..=6).contains(&(code % 8)));
            }
        }
        &room[..count]
    }
}
