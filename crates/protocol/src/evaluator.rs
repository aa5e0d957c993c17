//! The evaluators that a core can be built with.

/// How a core scores a position. It is fixed when the fabric is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluator {
    /// Piece-square tables, and a bonus for the attacks on each square.
    Terms,
    /// A neural network of 32 neurons a side, beside piece-square tables.
    Network32,
    /// The same, with 64.
    Network64,
    /// The second core's network, with up to so many.
    Wide(u16),
}

impl Evaluator {
    /// The network that plays best on the default board.
    pub const NETWORK: Self = Self::Network64;

    /// The second core's on that board.
    pub const WIDE: Self = Self::Wide(320);

    /// Its neurons a side, which is 0 for [`Terms`](Self::Terms).
    pub const fn neurons(self) -> usize {
        match self {
            Self::Terms => 0,
            Self::Network32 => 32,
            Self::Network64 => 64,
            Self::Wide(neurons) => neurons as usize,
        }
    }

    /// The first core's with just so many.
    pub fn with_neurons(neurons: usize) -> Option<Self> {
        let all = [Self::Terms, Self::Network32, Self::Network64];
        all.into_iter().find(|it| it.neurons() == neurons)
    }
}

/// Such as `terms` or `network of 64 neurons a side`.
impl std::fmt::Display for Evaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.neurons() {
            0 => write!(f, "terms"),
            neurons if matches!(self, Self::Wide(_)) => {
                write!(f, "second core's network of {neurons} neurons a side")
            }
            neurons => write!(f, "network of {neurons} neurons a side"),
        }
    }
}
