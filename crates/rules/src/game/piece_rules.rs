use super::MoveMask;
use super::betza::BetzaError;
use crate::Kind;

/// What one kind of piece may do. The default is a kind that the game does not use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PieceRules {
    pub(crate) letter: char,
    pub(crate) name: String,
    /// The movement as its author wrote it.
    pub(crate) betza: String,
    pub(crate) moves: MoveMask,
    pub(crate) captures: MoveMask,
    pub(crate) royal: bool,
    pub(crate) pawn: bool,
    pub(crate) promotes: Vec<Kind>,
    pub(crate) value: u16,
}

impl PieceRules {
    /// The greatest value of a piece. With its placement and a bonus it must fit a leaf of the tree.
    pub const MAX_VALUE: u16 = 1900;

    /// A piece that is not royal, does not promote, and has no value yet.
    pub(crate) fn new(letter: char, name: &str, betza: &str) -> Result<Self, BetzaError> {
        let (moves, captures) = MoveMask::from_betza(betza)?;
        Ok(Self {
            letter,
            name: name.into(),
            betza: betza.into(),
            moves,
            captures,
            pawn: (moves | captures).each().all(|way| way.forward > 0),
            ..Self::default()
        })
    }

    /// Makes it royal.
    pub(crate) fn crown(&mut self) {
        (self.royal, self.pawn) = (true, false);
    }

    #[inline]
    pub(crate) fn is_used(&self) -> bool {
        self.moves | self.captures != MoveMask::NONE
    }

    /// Whether its moves are written without its letter, as only those of chess's pawn are.
    pub(crate) fn goes_unnamed(&self) -> bool {
        self.letter == 'p' && self.pawn && (self.moves.bits(), self.captures.bits()) == (1, 2)
    }

    /// Its FEN letter, in lower case.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it travels to an empty square.
    #[inline]
    pub fn moves(&self) -> MoveMask {
        self.moves
    }

    /// How it captures.
    #[inline]
    pub fn captures(&self) -> MoveMask {
        self.captures
    }

    /// Whether the game turns on it: it must be kept out of check, or from being taken.
    #[inline]
    pub fn royal(&self) -> bool {
        self.royal
    }

    /// Whether it only ever goes forward, so that its move resets the fifty-move clock. In a game
    /// with the [double step](super::Game::has_double_step), only the piece that has it counts.
    #[inline]
    pub fn pawn(&self) -> bool {
        self.pawn
    }

    /// What it must choose from on the far rank, best first. Empty if it does not promote.
    #[inline]
    pub fn promotes(&self) -> &[Kind] {
        &self.promotes
    }

    /// Its value in centipawns, as the rule file gave it or as it was measured.
    pub fn value(&self) -> u16 {
        self.value
    }
}

/// Gives up to six pieces, of which one at most is royal, their kinds: cheapest first, and the
/// royal as number 6. The array orders victims and aggressors by these numbers.
pub(crate) fn numbered(mut pieces: Vec<PieceRules>) -> [PieceRules; 6] {
    pieces.sort_by_key(|piece| (piece.value, piece.letter));
    let mut numbered: [PieceRules; 6] = Default::default();
    let (royals, commoners): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| piece.royal);
    for (slot, piece) in (0..)
        .zip(commoners)
        .chain((Kind::KING.slot()..).zip(royals))
    {
        numbered[slot] = piece;
    }
    numbered
}

/// The kind that has `letter`, in either case.
pub(crate) fn kind_of_letter(pieces: &[PieceRules; 6], letter: char) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| {
        let piece = &pieces[kind.slot()];
        piece.is_used() && piece.letter == letter.to_ascii_lowercase()
    })
}
