use crate::printable::quoted;

/// Why a move's text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is in no known notation.
    #[error("{} is not a move: write one like e4, Nf3, O-O or e2e4", quoted(.0))]
    Unreadable(String),
    /// The rules forbid the move.
    #[error("{} is illegal: {reason}", quoted(.text))]
    #[non_exhaustive]
    Illegal {
        /// The move as it was written.
        text: String,
        /// The rule that it breaks.
        reason: String,
    },
    /// The text fits more than one legal move.
    #[error("{} is ambiguous: write {}", quoted(.text), .choices.join(" or "))]
    #[non_exhaustive]
    Ambiguous {
        /// The move as it was written.
        text: String,
        /// The moves that it fits, in SAN.
        choices: Vec<String>,
    },
}
