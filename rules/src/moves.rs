use std::fmt;

use crate::{Kind, Square};

/// A move. Castling is held as the king taking its own rook, which also serves Chess960.
///
/// Its text depends on the position: see [`Position::san`](crate::Position::san) and
/// [`Position::uci`](crate::Position::uci).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    from: Square,
    to: Square,
    promotion: Option<Kind>,
    castling: bool,
}

impl Move {
    /// A plain move or capture, a double step, or a capture en passant.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self {
            from,
            to,
            promotion: None,
            castling: false,
        }
    }

    /// A move after which the piece becomes a `kind`.
    #[inline]
    pub const fn promoting(from: Square, to: Square, kind: Kind) -> Self {
        Self {
            promotion: Some(kind),
            ..Self::new(from, to)
        }
    }

    /// Castling, by the squares on which king and rook start.
    #[inline]
    pub const fn castling(king: Square, rook: Square) -> Self {
        Self {
            castling: true,
            ..Self::new(king, rook)
        }
    }

    /// The square that the piece leaves.
    #[inline]
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square that it lands on or, in castling, the rook's square.
    #[inline]
    pub const fn to(self) -> Square {
        self.to
    }

    /// What the piece becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Kind> {
        self.promotion
    }

    /// Whether this is castling.
    #[inline]
    pub const fn is_castling(self) -> bool {
        self.castling
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        match self.promotion {
            Some(kind) => write!(f, "={}", kind.number()),
            None if self.castling => f.write_str("(castling)"),
            None => Ok(()),
        }
    }
}
