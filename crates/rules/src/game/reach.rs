//! Turns [`MoveMask`] into bitboards.

use super::MoveMask;
use crate::{Colour, Square};

/// Where one side's piece gets to by one set of ways, from each square.
#[derive(Clone)]
pub(super) struct Reach {
    /// Steps and leaps, which nothing blocks.
    near: [u64; 64],
    /// Slides on an empty board.
    far: [u64; 64],
    ways: MoveMask,
}

impl Reach {
    /// Rays end where `squares` do, so holes cost nothing later.
    pub fn new(ways: MoveMask, colour: Colour, squares: u64) -> Self {
        let (mut near, mut far) = ([0; 64], [0; 64]);
        for from in Square::each(squares) {
            for way in ways.each() {
                for files in way.sides() {
                    let ray = from.ray(files, way.forward * colour.forward(), squares);
                    let mut ray = ray.map(Square::bit);
                    if way.slides {
                        far[from.index()] |= ray.sum::<u64>();
                    } else {
                        near[from.index()] |= ray.next().unwrap_or(0);
                    }
                }
            }
        }
        Self { near, far, ways }
    }

    /// The squares reached, up to and including the first occupied one of each slide.
    #[inline]
    pub fn from(&self, square: Square, occupied: u64) -> u64 {
        let [file, rank, rising, falling] = &LINES[square.index()];
        let mut open = 0;
        if self.ways.meets(MoveMask::STRAIGHT_SLIDES) {
            open |= file.open(occupied) | rank.open(occupied);
        }
        if self.ways.meets(MoveMask::DIAGONAL_SLIDES) {
            open |= rising.open(occupied) | falling.open(occupied);
        }
        self.near[square.index()] | (self.far[square.index()] & open)
    }

    /// The squares that slides reach on an empty board.
    #[inline]
    pub fn slides_from(&self, square: Square) -> u64 {
        self.far[square.index()]
    }
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline]
pub(crate) fn between(a: Square, b: Square) -> u64 {
    let (low, high) = (a.min(b), a.max(b));
    let line = LINES[low.index()]
        .iter()
        .find(|line| line.above & high.bit() != 0);
    line.map_or(0, |line| line.above & (high.bit() - 1))
}

/// A line through a square, split into the squares numbered below and above it.
#[derive(Clone, Copy)]
struct Line {
    below: u64,
    above: u64,
}

impl Line {
    /// Subtracting the nearest blocker below from the blockers above borrows through exactly the
    /// bits between the two nearest, so one subtraction serves both directions.
    #[inline]
    fn open(&self, occupied: u64) -> u64 {
        let nearest_below = 1 << ((self.below & occupied) | 1).ilog2();
        let above = self.above & occupied;
        (self.below | self.above) & (above ^ above.wrapping_sub(nearest_below))
    }
}

static LINES: [[Line; 4]; 64] = {
    const fn line(square: Square, files: i8, ranks: i8) -> Line {
        Line {
            below: ray(square, -files, -ranks),
            above: ray(square, files, ranks),
        }
    }
    let mut lines = [[Line { below: 0, above: 0 }; 4]; 64];
    let mut index = 0;
    while index < 64 {
        let at = Square::from_index(index);
        lines[at.index()] = [
            line(at, 0, 1),
            line(at, 1, 0),
            line(at, 1, 1),
            line(at, -1, 1),
        ];
        index += 1;
    }
    lines
};

const fn ray(mut from: Square, files: i8, ranks: i8) -> u64 {
    let mut squares = 0;
    while let Some(next) = from.offset(files, ranks) {
        squares |= next.bit();
        from = next;
    }
    squares
}
