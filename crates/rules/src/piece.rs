use std::{fmt, num::NonZeroU8, ops::Not};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Starts on ranks 1 and 2, and moves first.
    White,
    /// Starts on ranks 7 and 8.
    Black,
}

impl Colour {
    /// Both sides, White first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The 8x8 board's number for the rank that this side calls `rank`, both counted from 0.
    #[inline]
    pub const fn rank(self, rank: u8) -> u8 {
        match self {
            Self::White => rank,
            Self::Black => 7 - rank,
        }
    }

    /// The side whose letters have this case in a FEN.
    pub(crate) fn of_case(letter: char) -> Self {
        Self::ALL[usize::from(!letter.is_ascii_uppercase())]
    }

    /// A lower-case letter as this side has it in a FEN.
    pub(crate) fn cased(self, letter: char) -> char {
        [letter.to_ascii_uppercase(), letter][self.index()]
    }

    /// The change of rank in one step forward.
    pub const fn forward(self) -> i8 {
        match self {
            Self::White => 1,
            Self::Black => -1,
        }
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A kind of piece: a number from 1 to 6, cheapest first and royal last.
///
/// The [`Game`](crate::Game) says how each kind moves. The constants name the kinds of chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(NonZeroU8);

impl Kind {
    /// Kind 1.
    pub const PAWN: Self = Self::new(1).unwrap();
    /// Kind 2.
    pub const KNIGHT: Self = Self::new(2).unwrap();
    /// Kind 3.
    pub const BISHOP: Self = Self::new(3).unwrap();
    /// Kind 4.
    pub const ROOK: Self = Self::new(4).unwrap();
    /// Kind 5.
    pub const QUEEN: Self = Self::new(5).unwrap();
    /// Kind 6.
    pub const KING: Self = Self::new(6).unwrap();

    /// Every kind, by its number.
    pub const ALL: [Self; 6] = [
        Self::PAWN,
        Self::KNIGHT,
        Self::BISHOP,
        Self::ROOK,
        Self::QUEEN,
        Self::KING,
    ];

    /// The kind with this number, if it is from 1 to 6.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        match NonZeroU8::new(number) {
            Some(number) if number.get() <= 6 => Some(Self(number)),
            _ => None,
        }
    }

    /// The kind's number, from 1 to 6.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0.get()
    }

    /// The kind's place in a table of six.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its owner.
    pub colour: Colour,
    /// What it is.
    pub kind: Kind,
}
