//! The network, in the integers that the core uses.
//!
//! ```text
//! accumulator = bias + Σ row of each man            for the mover's view, and then the other side's
//! activation  = clamp(accumulator, 0, 63)² >> 4
//! score       = (Σ activation × output + output bias) >> 6, plus half the difference of the linear sums
//! ```

pub mod port;

use std::ops::RangeInclusive;

/// A view has a row for each kind of its own and of the enemy's, on each square.
pub const ROWS: usize = 2 * 6 * 64;
/// The sets of output weights. The count of men picks one.
pub const BUCKETS: usize = 8;
/// A width is a multiple of this, since a row is summed so many neurons at a time.
pub const LANES: usize = 32;
pub const MAX_WIDTH: usize = 512;

/// What each sort of weight can be: 6, 11, 10, 13 and 20 bits.
pub const ROW_WEIGHTS: RangeInclusive<i32> = -32..=31;
pub const BIASES: RangeInclusive<i32> = -1024..=1023;
pub const OUTPUTS: RangeInclusive<i32> = -512..=511;
pub const LINEAR: RangeInclusive<i32> = -4096..=4095;
pub const OUTPUT_BIASES: RangeInclusive<i32> = -(1 << 19)..=(1 << 19) - 1;
/// A bias and the rows of 64 men fit so many, so an accumulator never wraps.
pub const ACCUMULATOR_BITS: u32 = 13;

pub const CLIP: i16 = 63;
pub const SQUARE_SHIFT: u32 = 4;
pub const OUTPUT_SHIFT: u32 = 6;

const _: () = {
    assert!(64 * *ROW_WEIGHTS.start() + *BIASES.start() >= -(1 << (ACCUMULATOR_BITS - 1)));
    assert!(64 * *ROW_WEIGHTS.end() + *BIASES.end() < 1 << (ACCUMULATOR_BITS - 1));
};

/// The hardware's multipliers take the neurons of a `width` so many at a time, in eight beats if they can.
pub fn columns(width: usize) -> usize {
    (width / 8).next_power_of_two().min(LANES)
}

/// The neurons of one column, which it takes one a cycle.
pub fn beats(width: usize) -> usize {
    width / columns(width)
}

/// How a network sees a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The neurons of each view.
    pub width: usize,
    /// The squares along a side of the board.
    pub size: u8,
    /// A side whose royal is right of the middle sees the board mirrored.
    pub mirrors: bool,
    /// Black sees the board turned about its centre, and not only upside down.
    pub turns: bool,
    pub men_a_bucket: u8,
}

/// How one side sees the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    side: u8,
    flips_files: bool,
    last_line: u8,
}

impl Shape {
    /// Whether a core can have so many neurons.
    pub fn allows_width(width: usize) -> bool {
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES)
    }

    /// That of `side`, whose royal is on the square in `royal`, if it has one.
    #[inline]
    pub fn view(&self, side: usize, royal: u64) -> View {
        let is_right = royal != 0 && 2 * (royal.trailing_zeros() % 8) >= self.size.into();
        View {
            side: side as u8,
            flips_files: if self.mirrors {
                is_right
            } else {
                self.turns && side == 1
            },
            last_line: self.size - 1,
        }
    }

    #[inline]
    pub fn bucket(&self, men: u32) -> usize {
        (men.saturating_sub(1) as usize / usize::from(self.men_a_bucket)).min(BUCKETS - 1)
    }
}

impl View {
    /// The row of the man with this [code](crate::job::layout::piece_code) on `square`.
    #[inline]
    pub fn row(self, code: u8, square: u8) -> usize {
        let seen = |line: u8, flips| {
            if flips {
                self.last_line.wrapping_sub(line) & 7
            } else {
                line
            }
        };
        let square = 8 * seen(square / 8, self.side == 1) + seen(square % 8, self.flips_files);
        let man = 6 * ((code >> 3) ^ self.side) + (code & 7) - 1;
        64 * usize::from(man) + usize::from(square)
    }
}

#[inline]
pub fn activation(accumulator: i16) -> i16 {
    let clipped = accumulator.clamp(0, CLIP);
    clipped.wrapping_mul(clipped) >> SQUARE_SHIFT
}

/// The leaf of the adder tree in which a product ends, in a fabric of this `width`. Each column has
/// two, with the mover's view first.
pub fn leaf(view: usize, neuron: usize, width: usize) -> usize {
    2 * (neuron / beats(width)) + view
}

/// All that a core holds of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    /// By row and neuron.
    pub rows: Vec<i8>,
    pub biases: Vec<i16>,
    /// By row, in centipawns.
    pub linear: Vec<i16>,
    /// By bucket, view and neuron.
    pub outputs: Vec<i16>,
    pub output_biases: Vec<i32>,
}

impl Weights {
    /// A network that scores every position as level.
    pub fn zero(shape: Shape) -> Self {
        Self {
            shape,
            rows: vec![0; ROWS * shape.width],
            biases: vec![0; shape.width],
            linear: vec![0; ROWS],
            outputs: vec![0; BUCKETS * 2 * shape.width],
            output_biases: vec![0; BUCKETS],
        }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[i8] {
        &self.rows[row * self.shape.width..][..self.shape.width]
    }

    /// The output weights of the mover's view, which is 0, or of the other side's.
    #[inline]
    pub fn outputs(&self, bucket: usize, view: usize) -> &[i16] {
        &self.outputs[(2 * bucket + view) * self.shape.width..][..self.shape.width]
    }

    /// As a file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let it = self.shape;
        let flags = u8::from(it.mirrors) | u8::from(it.turns) << 1;
        let mut bytes = vec![(it.width / LANES) as u8, it.size, flags, it.men_a_bucket];
        bytes.extend(self.rows.iter().map(|&weight| weight as u8));
        let words = self.biases.iter().chain(&self.linear).chain(&self.outputs);
        bytes.extend(words.flat_map(|word| word.to_le_bytes()));
        bytes.extend(self.output_biases.iter().flat_map(|it| it.to_le_bytes()));
        bytes
    }

    /// None unless they are a whole network that a core can hold.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[lanes, size @ 6..=8, flags @ 0..4, men_a_bucket @ 1..=8], mut rest) =
            bytes.split_first_chunk()?
        else {
            return None;
        };
        let width = Some(usize::from(lanes) * LANES).filter(|&it| Shape::allows_width(it))?;
        let mut take = |count: usize, bytes: usize, range: RangeInclusive<i32>| {
            let numbers = rest
                .split_off(..count * bytes)?
                .chunks(bytes)
                .map(|number| {
                    let high = i32::from(number[bytes - 1] as i8);
                    let low = number[..bytes - 1].iter().rev();
                    low.fold(high, |number, &byte| number << 8 | i32::from(byte))
                });
            Option::<Vec<i32>>::from_iter(numbers.map(|it| range.contains(&it).then_some(it)))
        };
        let words = |numbers: Vec<i32>| Vec::from_iter(numbers.into_iter().map(|it| it as i16));
        let weights = Self {
            shape: Shape {
                width,
                size,
                mirrors: flags & 1 != 0,
                turns: flags & 2 != 0,
                men_a_bucket,
            },
            rows: (take(ROWS * width, 1, ROW_WEIGHTS)?
                .iter()
                .map(|&it| it as i8))
            .collect(),
            biases: words(take(width, 2, BIASES)?),
            linear: words(take(ROWS, 2, LINEAR)?),
            outputs: words(take(BUCKETS * 2 * width, 2, OUTPUTS)?),
            output_biases: take(BUCKETS, 4, OUTPUT_BIASES)?,
        };
        rest.is_empty().then_some(weights)
    }
}

/// The tree's `leaves`, in centipawns for White. Each is rounded so that they add up to its root.
pub fn leaves_for_white(leaves: [i32; 64], black_moves: bool) -> [i32; 64] {
    let root = |first: usize| leaves[first..].iter().sum::<i32>() >> OUTPUT_SHIFT;
    std::array::from_fn(|leaf| (root(leaf) - root(leaf + 1)) * if black_moves { -1 } else { 1 })
}
