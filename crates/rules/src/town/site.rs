use std::fmt;

use crate::{Colour, Square};

/// Where a building can stand: one of the 32 slots around the board's edge or, for a mine, a square.
///
/// ```text
///      a9 .. h9
///   l8 a8 .. h8 r8
///   .. ..    .. ..
///   l1 a1 .. h1 r1
///      a0 .. h0
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(u8);

/// The names of files and ranks, from -1 to 8.
const FILES: &str = "labcdefghr";
const RANKS: &str = "0123456789";

impl Site {
    /// The site on `file` and `rank`, which count from a1 as 0 and run from -1 to 8. The four
    /// corners of that grid are no sites.
    pub fn new(file: i8, rank: i8) -> Option<Self> {
        let in_grid = [file, rank].iter().all(|at| (-1..=8).contains(at));
        let by_board = [file, rank].iter().any(|at| (0..8).contains(at));
        (in_grid && by_board).then(|| Self(((rank + 1) * 10 + file + 1) as u8))
    }

    /// The site with a name such as `l4` or `d0`.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else {
            return None;
        };
        let place = |names: &str, name: u8| Some(names.find(char::from(name))? as i8 - 1);
        Self::new(place(FILES, file)?, place(RANKS, rank)?)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (-1..=8).flat_map(|rank| (-1..=8).filter_map(move |file| Self::new(file, rank)))
    }

    /// The file: -1 on the left, 0 for a, 8 on the right.
    pub fn file(self) -> i8 {
        (self.0 % 10) as i8 - 1
    }

    /// The rank: -1 behind White, 0 for White's first, 8 behind Black.
    pub fn rank(self) -> i8 {
        (self.0 / 10) as i8 - 1
    }

    /// The square that it is, unless it is a slot.
    pub fn square(self) -> Option<Square> {
        (self.inward() == (0, 0)).then(|| self.gate())
    }

    /// The nearest square.
    pub(crate) fn gate(self) -> Square {
        Square::new(self.file().clamp(0, 7) as u8, self.rank().clamp(0, 7) as u8)
    }

    /// The files and ranks from a slot to its gate.
    pub(crate) fn inward(self) -> (i8, i8) {
        let gate = self.gate();
        (
            gate.file() as i8 - self.file(),
            gate.rank() as i8 - self.rank(),
        )
    }

    /// The squares within so many king's steps.
    pub(crate) fn within(self, steps: u8) -> u64 {
        let span = |at: i8| (at - steps as i8).max(0)..=(at + steps as i8).min(7);
        let row: u64 = span(self.file()).map(|file| 1 << file).sum();
        span(self.rank()).map(|rank| row << (8 * rank)).sum()
    }

    /// The rank as `colour` counts it.
    pub(crate) fn rank_for(self, colour: Colour) -> i8 {
        [self, self.mirrored()][colour.index()].rank()
    }

    pub(crate) fn mirrored(self) -> Self {
        Self((9 - self.0 / 10) * 10 + self.0 % 10)
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }
}

impl From<Square> for Site {
    fn from(square: Square) -> Self {
        Self((square.rank() + 1) * 10 + square.file() + 1)
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (usize::from(self.0 % 10), usize::from(self.0 / 10));
        write!(f, "{}{}", &FILES[file..=file], &RANKS[rank..=rank])
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
