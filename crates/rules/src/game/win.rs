/// How a game is won.
///
/// Only [`Checkmate`](Self::Checkmate) has check. In the others every move is legal, and a side
/// with no piece or no move has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// As in chess. Stalemate is a draw.
    Checkmate,
    /// By taking the enemy's royal piece.
    Crown,
    /// By landing any piece on the far rank.
    FarRank,
    /// By taking every enemy piece.
    CaptureAll,
}

impl Win {
    pub(crate) const ALL: [Self; 4] = [
        Self::Checkmate,
        Self::Crown,
        Self::FarRank,
        Self::CaptureAll,
    ];

    /// Its name in a rule file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Crown => "crown",
            Self::FarRank => "far-rank",
            Self::CaptureAll => "capture-all",
        }
    }

    pub(crate) fn needs_royal(self) -> bool {
        matches!(self, Self::Checkmate | Self::Crown)
    }
}
