//! Places on the chip, in nextpnr's coordinates.

/// A logic tile has this many slots, each with a LUT and a flip-flop. Two slots make a slice.
pub(crate) const SLOTS: usize = 8;

/// A slot of a logic tile, or a hard block and its number among its four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Site {
    pub x: u8,
    pub y: u8,
    pub slot: u8,
}

impl Site {
    pub fn point(self) -> Point {
        [self.x.into(), self.y.into()]
    }

    /// The site so many slots on, along the way that a carry runs.
    pub fn along(self, slots: usize) -> Self {
        let slot = usize::from(self.slot) + slots;
        Self {
            x: self.x + (slot / SLOTS) as u8,
            y: self.y,
            slot: (slot % SLOTS) as u8,
        }
    }
}

/// A column and a row, which need not be whole.
pub(crate) type Point = [f32; 2];

pub(crate) fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}
