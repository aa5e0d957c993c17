use std::{fmt, ops::Neg};

/// The worth of a position in centipawns or, near the ends of the range, a distance to mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

impl Score {
    /// A draw.
    pub const DRAW: Self = Self(0);
    /// Mate on the board. Each ply before it takes one off.
    pub const MATE: Self = Self(30_000);
    /// The lowest score that means a mate.
    pub const LEAST_MATE: Self = Self(29_000);
    /// Beyond every score: the edge of an open window.
    pub const INFINITE: Self = Self(31_000);

    /// The score with this value.
    #[inline]
    pub const fn new(value: i16) -> Self {
        Self(value)
    }

    /// The value.
    #[inline]
    pub const fn get(self) -> i16 {
        self.0
    }

    /// The score of a side that is mated after so many plies.
    #[inline]
    pub const fn mated_at(ply: u8) -> Self {
        Self(ply as i16 - Self::MATE.0)
    }

    /// Whether either side mates.
    #[inline]
    pub const fn is_mate(self) -> bool {
        self.0.saturating_abs() >= Self::LEAST_MATE.0
    }

    /// The moves until mate: negative if the mover is mated, and 0 if it already is.
    pub const fn mate_in_moves(self) -> Option<i16> {
        if !self.is_mate() {
            return None;
        }
        let plies = Self::MATE.0 - self.0.saturating_abs();
        Some(self.0.signum() * ((plies + 1) / 2))
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Pawns, as in `+0.35`, or a mate, as in `#3` and `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.mate_in_moves() {
            Some(moves) => format!("#{moves}"),
            None => format!("{:+.2}", f64::from(self.0) / 100.0),
        })
    }
}
