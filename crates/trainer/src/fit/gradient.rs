//! The network's score, and how the error changes with each of its values.

use std::array::from_fn;

use cellchess_evaluation::rows;
use cellchess_protocol::network::{BUCKETS, CLIP, LANES, OUTPUT_SHIFT, ROWS, SQUARE_SHIFT, Shape};
use multiversion::multiversion;

use super::layout::{BIAS_LINE, LINES, Line, Values, output_line, sum};
use crate::sample::{Sample, points};

/// While they are fitted, rows are summed in so many parts of a step. The sum of 64 still fits 16 bits.
pub const PARTS_A_STEP: f32 = 8.0;
/// The samples that go through one tile before the next.
const CHUNK: usize = 512;
const OUTPUT_UNIT: f32 = 1.0 / (1 << OUTPUT_SHIFT) as f32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sums(pub [i16; LANES]);

/// A network, laid out for the forward pass.
pub struct Forward {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
    pub linear: [f32; ROWS],
    /// In centipawns.
    pub output_biases: [f32; BUCKETS],
}

pub struct Tile {
    /// The last is the biases.
    pub rows: [Sums; ROWS + 1],
    pub outputs: [[Line; 2]; BUCKETS],
}

/// Sums over some samples.
pub struct Gradient {
    pub loss: f32,
    pub slopes: Values,
}

impl Gradient {
    pub fn of(network: &Forward, samples: &[Sample]) -> Self {
        let mut gradient = Self {
            loss: 0.0,
            slopes: Values::zero(network.shape.width),
        };
        let mut chunk = Chunk::default();
        for samples in samples.chunks(CHUNK) {
            chunk.fill(network, samples);
            chunk.learn(network, &mut gradient);
        }
        gradient
    }

    pub fn plus(mut self, other: Self) -> Self {
        (self.slopes.0.iter_mut().zip(other.slopes.0.iter()))
            .for_each(|(sum, slope)| *sum += slope);
        self.loss += other.loss;
        self
    }
}

/// A sample, from its mover's side.
struct Example {
    /// Its rows in [`Chunk::rows`]: the mover's view, and then as many of the other side's.
    first_row: usize,
    rows_a_view: usize,
    bucket: usize,
    target: f32,
    /// How the error changes with its score.
    slope: f32,
}

#[derive(Default)]
struct Chunk {
    examples: Vec<Example>,
    rows: Vec<u16>,
    /// By tile, example and view.
    sums: Vec<[Sums; 2]>,
    /// By example.
    products: Vec<Line>,
}

impl Example {
    #[inline(always)]
    fn rows<'a>(&self, all: &'a [u16], view: usize) -> impl Iterator<Item = usize> + 'a {
        let own = &all[self.first_row + view * self.rows_a_view..][..self.rows_a_view];
        own.iter().map(|&row| usize::from(row).min(ROWS - 1))
    }
}

impl Chunk {
    fn fill(&mut self, network: &Forward, samples: &[Sample]) {
        self.examples.clear();
        self.rows.clear();
        let mut room = [(0, 0); 64];
        for sample in samples {
            let (men, mover) = (sample.men(&mut room), sample.mover().index());
            self.examples.push(Example {
                first_row: self.rows.len(),
                rows_a_view: men.len(),
                bucket: network.shape.bucket(men.len() as u32),
                target: [sample.target(), 1.0 - sample.target()][mover],
                slope: 0.0,
            });
            for side in [mover, mover ^ 1] {
                self.rows
                    .extend(rows(&network.shape, men, side).map(|row| row as u16));
            }
        }
    }

    fn learn(&mut self, network: &Forward, gradient: &mut Gradient) {
        let (count, rows) = (self.examples.len(), &self.rows);
        self.sums
            .resize(count * network.tiles.len(), [Sums([0; LANES]); 2]);
        self.products.clear();
        self.products.resize(count, [0.0; LANES]);
        for (tile, sums) in network.tiles.iter().zip(self.sums.chunks_mut(count)) {
            forward(tile, &self.examples, rows, sums, &mut self.products);
        }

        let (last, slopes) =
            (gradient.slopes.tiles_mut().split_last_mut()).expect("it has a last tile");
        for (example, products) in self.examples.iter_mut().zip(&self.products) {
            let linear = |view| {
                example
                    .rows(rows, view)
                    .map(|it| network.linear[it])
                    .sum::<f32>()
            };
            let score = OUTPUT_UNIT * products.iter().sum::<f32>()
                + network.output_biases[example.bucket]
                + (linear(0) - linear(1)) / 2.0;
            let expected = points(score);
            let error = expected - example.target;
            gradient.loss += error * error;
            // The floor keeps a network learning where it is sure of a win, and wrong by how much.
            example.slope = error * (expected * (1.0 - expected) + 0.01);
            last[output_line(example.bucket, 0)][0] += example.slope;
            for (view, half) in [0.5, -0.5].into_iter().enumerate() {
                example
                    .rows(rows, view)
                    .for_each(|it| last[it][0] += half * example.slope);
            }
        }

        for ((tile, sums), slopes) in network
            .tiles
            .iter()
            .zip(self.sums.chunks(count))
            .zip(slopes)
        {
            backward(tile, &self.examples, rows, sums, slopes);
        }
    }
}

const TOP: i16 = CLIP * PARTS_A_STEP as i16;

#[inline(always)]
fn activation(sum: i16) -> f32 {
    let clipped = i32::from(sum.clamp(0, TOP));
    ((clipped * clipped) >> (SQUARE_SHIFT + 2 * (PARTS_A_STEP as u32).ilog2())) as f32
}

/// The slope of that, but for a constant factor. A mask, since a branch would not be vectorised.
#[inline(always)]
fn steepness(sum: i16) -> f32 {
    f32::from(sum.max(0) & ((sum.wrapping_sub(TOP)) >> 15))
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn forward(
    tile: &Tile,
    examples: &[Example],
    rows: &[u16],
    sums: &mut [[Sums; 2]],
    products: &mut [Line],
) {
    for ((example, sums), products) in examples.iter().zip(sums).zip(products) {
        for (view, kept) in sums.iter_mut().enumerate() {
            let mut sums = tile.rows[BIAS_LINE].0;
            for row in example.rows(rows, view) {
                sums = from_fn(|lane| sums[lane].wrapping_add(tile.rows[row].0[lane]));
            }
            let outputs = &tile.outputs[example.bucket][view];
            *products = from_fn(|lane| products[lane] + activation(sums[lane]) * outputs[lane]);
            kept.0 = sums;
        }
    }
}

/// The slopes leave out the constant factors, since Adam is blind to them.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn backward(
    tile: &Tile,
    examples: &[Example],
    rows: &[u16],
    sums: &[[Sums; 2]],
    slopes: &mut [Line; LINES],
) {
    for (example, sums) in examples.iter().zip(sums) {
        for (view, Sums(sums)) in sums.iter().enumerate() {
            let (outputs, slope) = (&tile.outputs[example.bucket][view], example.slope);
            let line = output_line(example.bucket, view);
            slopes[line] = sum(slopes[line], from_fn(|lane| slope * activation(sums[lane])));
            let by_sum: Line = from_fn(|lane| slope * outputs[lane] * steepness(sums[lane]));
            slopes[BIAS_LINE] = sum(slopes[BIAS_LINE], by_sum);
            for row in example.rows(rows, view) {
                slopes[row] = sum(slopes[row], by_sum);
            }
        }
    }
}
