use std::ops::BitOr;

/// The ways in which a piece travels, seen from its own side and mirrored left and right.
///
/// | Bits | Travel | Directions, lowest bit first |
/// |---|---|---|
/// | 0-4 | one step | forward, forward-diagonal, sideways, back-diagonal, back |
/// | 5-9 | a slide | the same five |
/// | 10-13 | a knight's leap | narrow-forward, wide-forward, wide-back, narrow-back |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveMask(u16);

/// Files aside and ranks forward of each direction, in the order of the bits.
const LINES: [(i8, i8); 5] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
const LEAPS: [(i8, i8); 4] = [(1, 2), (2, 1), (2, -1), (1, -2)];

/// One bit of [`MoveMask`], spelled out.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub bit: MoveMask,
    pub aside: i8,
    pub forward: i8,
    pub slides: bool,
}

impl Way {
    /// The files that it goes to the right: once if that is none, and else to either side.
    pub fn sides(self) -> impl Iterator<Item = i8> {
        [self.aside, -self.aside]
            .into_iter()
            .take(1 + usize::from(self.aside != 0))
    }
}

impl MoveMask {
    /// No way at all.
    pub const NONE: Self = Self(0);
    pub(crate) const STRAIGHT_STEPS: Self = Self(0b10101);
    pub(crate) const DIAGONAL_STEPS: Self = Self(0b01010);
    pub(crate) const STRAIGHT_SLIDES: Self = Self(0b10101 << 5);
    pub(crate) const DIAGONAL_SLIDES: Self = Self(0b01010 << 5);
    pub(crate) const LEAPS: Self = Self(0b1111 << 10);

    /// The 14 bits, as the fabric's piece table holds them.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// These ways less the steps that a slide makes anyway.
    pub(crate) const fn without_needless_steps(self) -> Self {
        Self(self.0 & !(self.0 >> 5 & 0b11111))
    }

    pub(crate) fn each(self) -> impl Iterator<Item = Way> {
        let directions = LINES.into_iter().chain(LINES).chain(LEAPS).enumerate();
        directions
            .map(|(bit, (aside, forward))| Way {
                bit: Self(1 << bit),
                aside,
                forward,
                slides: (5..10).contains(&bit),
            })
            .filter(move |way| self.meets(way.bit))
    }
}

impl BitOr for MoveMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
