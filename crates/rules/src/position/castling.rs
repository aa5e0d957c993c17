use super::Position;
use crate::{Colour, Move, Square, game::between};

/// The side of the king on which a rook castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Toward the h-file: the king ends on g, the rook on f.
    King,
    /// Toward the a-file: the king ends on c, the rook on d.
    Queen,
}

impl Wing {
    /// Both wings, in the order that FEN lists them.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    /// The wing on which `rook` stands.
    pub(crate) fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }

    /// Where the king and the rook end.
    pub(crate) fn landings(self, colour: Colour) -> (Square, Square) {
        let (king, rook) = match self {
            Self::King => (6, 5),
            Self::Queen => (2, 3),
        };
        (
            Square::new(king, colour.rank(0)),
            Square::new(rook, colour.rank(0)),
        )
    }
}

/// Why the mover cannot castle on a wing.
pub(crate) enum Hindrance {
    NoRight,
    Hole(Square),
    Occupied(Square),
    Attacked(Square),
}

impl Position {
    /// The rook with which `colour` may still castle on `wing`, now or later.
    pub fn castling_rook(&self, colour: Colour, wing: Wing) -> Option<Square> {
        Square::each(self.castling_rooks & self.occupied_by(colour))
            .find(|&rook| Wing::of(self.king(colour), rook) == wing)
    }

    /// The mover's castling move on `wing`, if it is legal.
    pub(crate) fn castle(&self, wing: Wing) -> Result<Move, Hindrance> {
        let mover = self.side_to_move;
        let rook = self.castling_rook(mover, wing).ok_or(Hindrance::NoRight)?;
        let king = self.king(mover);
        let (king_to, rook_to) = wing.landings(mover);
        let others = self.occupied() ^ king.bit() ^ rook.bit();

        let crossed =
            between(king, king_to) | king_to.bit() | between(rook, rook_to) | rook_to.bit();
        if let Some(square) = Square::each(crossed & self.game.holes()).next() {
            return Err(Hindrance::Hole(square));
        }
        if let Some(square) = Square::each(crossed & others).next() {
            return Err(Hindrance::Occupied(square));
        }
        // In Chess960 the rook may have been shielding the square on which the king lands.
        let passed = std::iter::once(king).chain(Square::each(between(king, king_to)));
        let attacked = passed
            .map(|square| (square, others | rook.bit()))
            .chain([(king_to, others | rook_to.bit())])
            .find(|&(square, occupied)| self.attackers(square, !mover, occupied) != 0);
        match attacked {
            Some((square, _)) => Err(Hindrance::Attacked(square)),
            None => Ok(Move::castling(king, rook)),
        }
    }
}
