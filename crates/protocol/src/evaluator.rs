//! The evaluators that a fabric can be built with.

use crate::network::Shape;

/// How a fabric scores a position. It is fixed when that is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluator {
    /// Piece-square tables, and a bonus for the attacks on each square.
    Terms,
    /// A neural network of up to so many neurons a side: a multiple of 32, up to 512.
    Network(u16),
}

impl Evaluator {
    /// The default board's network.
    pub const NETWORK: Self = Self::Network(256);

    /// Its neurons a side, which is 0 for [`Terms`](Self::Terms).
    pub const fn neurons(self) -> usize {
        match self {
            Self::Terms => 0,
            Self::Network(neurons) => neurons as usize,
        }
    }

    /// The one with just so many, if there is one.
    pub fn with_neurons(neurons: usize) -> Option<Self> {
        match neurons {
            0 => Some(Self::Terms),
            _ => Shape::allows_width(neurons).then_some(Self::Network(neurons as u16)),
        }
    }
}

/// Such as `terms` or `network of 64 neurons a side`.
impl std::fmt::Display for Evaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.neurons() {
            0 => write!(f, "terms"),
            neurons => write!(f, "network of {neurons} neurons a side"),
        }
    }
}
