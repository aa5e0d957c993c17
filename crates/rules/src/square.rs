use std::fmt;

/// One of the 64 squares, numbered a1 = 0, b1 = 1 … h8 = 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0. Panics if either is above 7.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Self {
        assert!(file < 8 && rank < 8, "files and ranks run from 0 to 7");
        Self(rank * 8 + file)
    }

    /// The square with this number. Panics if it is above 63.
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        assert!(index < 64, "squares run from 0 to 63");
        Self(index)
    }

    /// The square with a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// Every square, from a1 to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..64).map(Self)
    }

    /// The squares of a bitboard, lowest first.
    #[inline]
    pub fn each(mut set: u64) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = (set != 0).then(|| Self(set.trailing_zeros() as u8));
            set &= set.wrapping_sub(1);
            lowest
        })
    }

    /// The square's number.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares table look-ups their bounds check.
        (self.0 & 63) as usize
    }

    /// The file, 0 for a.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, 0 for White's first.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// The bitboard that holds this square alone.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The same square as the other side sees it: e2 for e7.
    #[inline]
    pub const fn mirrored(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// The square so many files right and ranks up, if the board has one.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < 8 && rank < 8 {
            Some(Self::new(file, rank))
        } else {
            None
        }
    }

    /// The squares reached by repeating an offset, for as long as they are among `squares`.
    pub(crate) fn ray(self, files: i8, ranks: i8, squares: u64) -> impl Iterator<Item = Self> {
        let next = move |at: &Self| at.offset(files, ranks).filter(|to| squares & to.bit() != 0);
        std::iter::successors(next(&self), next)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
