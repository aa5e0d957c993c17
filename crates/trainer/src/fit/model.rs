//! A network while it is fitted, with values that are not yet whole numbers.

use std::array::from_fn;
use std::ops::RangeInclusive;

use cellchess_protocol::network::{
    BIASES, BUCKETS, LANES, LINEAR, OUTPUT_BIASES, OUTPUT_SHIFT, OUTPUTS, ROW_WEIGHTS, ROWS, Shape,
    Weights,
};
use cellchess_rules::{Colour, Piece, Position, Square};
use fastrand::Rng;
use multiversion::multiversion;

use super::gradient::{Forward, PARTS_A_STEP, Sums, Tile};
use super::layout::{
    BIAS_LINE, FIRST_OUTPUT_LINE, LINES, Line, OWN_LINES, Values, output_line, shared_line, sum,
};

/// Output weights learn so many times as fast as rows.
const OUTPUT_PACE: f32 = 4.0;
/// How hard each own line is pulled towards its shared one, for each step and sample.
const PULL: f32 = 40_000.0;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Model {
    #[serde(with = "ShapeFields")]
    shape: Shape,
    values: Values,
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Shape")]
struct ShapeFields {
    width: usize,
    size: u8,
    mirrors: bool,
    turns: bool,
    men_a_bucket: u8,
}

impl Model {
    /// One that knows only the game's own tables, with faint random neurons.
    pub fn new(start: &Position, shape: Shape) -> Self {
        let (mut random, mut values) = (Rng::with_seed(1), Values::zero(shape.width));
        let (last, tiles) = values
            .tiles_mut()
            .split_last_mut()
            .expect("it has a last tile");
        for tile in tiles {
            let mut spread = |most: f32| -> Line { from_fn(|_| (2.0 * random.f32() - 1.0) * most) };
            tile[..BIAS_LINE].fill_with(|| spread(4.0));
            tile[BIAS_LINE] = [16.0; LANES];
            let outputs = spread(8.0);
            tile[LINES - 2..].copy_from_slice(&[outputs, outputs.map(|it| -it)]);
        }
        let blend = start.blend();
        for kind in start.game().kinds() {
            let (piece, man) = (
                Piece {
                    colour: Colour::White,
                    kind,
                },
                usize::from(kind.number() - 1),
            );
            // The core halves the difference of the two views, so a side's own men count twice.
            let material = blend.material(kind);
            last[OWN_LINES + man][0] = f32::from(2 * material);
            for square in Square::each(start.game().squares()) {
                last[64 * man + square.index()][0] =
                    f32::from(2 * (blend.worth(piece, square) - material));
            }
        }
        Self { shape, values }
    }

    /// One that goes on from a trained network.
    pub fn resuming(weights: &Weights) -> Self {
        let (shape, mut values) = (weights.shape, Values::zero(weights.shape.width));
        let (last, tiles) = values
            .tiles_mut()
            .split_last_mut()
            .expect("it has a last tile");
        for (first, tile) in (0..).step_by(LANES).zip(tiles) {
            for (row, line) in tile[..ROWS].iter_mut().enumerate() {
                *line = from_fn(|lane| weights.row(row)[first + lane].into());
            }
            tile[BIAS_LINE] = from_fn(|lane| weights.biases[first + lane].into());
            for (set, line) in tile[FIRST_OUTPUT_LINE..OWN_LINES].iter_mut().enumerate() {
                *line = from_fn(|lane| weights.outputs(set / 2, set % 2)[first + lane].into());
            }
        }
        (last.iter_mut().zip(&weights.linear)).for_each(|(line, &it)| line[0] = it.into());
        for (bucket, &bias) in weights.output_biases.iter().enumerate() {
            last[output_line(bucket, 0)][0] = bias as f32 / (1 << OUTPUT_SHIFT) as f32;
        }

        // A shared line takes the mean of those that share it.
        let mut values = values.with_shared_sums();
        for tile in values.tiles_mut() {
            for (shared, line) in tile.iter_mut().enumerate().skip(OWN_LINES) {
                let sharers = (0..OWN_LINES)
                    .filter(|&it| shared_line(it) == Some(shared))
                    .count();
                *line = line.map(|it| it / sharers as f32);
            }
            for (line, shared) in (0..OWN_LINES).filter_map(|it| Some((it, shared_line(it)?))) {
                tile[line] = sum(tile[line], tile[shared].map(|it| -it));
            }
        }
        Self { shape, values }
    }

    /// Whether it has this shape, as a saved one may not.
    pub fn has(&self, shape: Shape) -> bool {
        self.shape == shape && self.values.0.len() == Values::zero(shape.width).0.len()
    }

    /// Takes `steps` of this `rate`. The fewer `samples` there are, the more alike a man's squares
    /// are kept. Every weight is held to what a core can store, and a `frozen` share of the rows to
    /// whole numbers.
    pub fn descend(&mut self, steps: &Values, rate: f32, samples: usize, frozen: f32) {
        let kept = 1.0 - (rate * PULL / samples as f32).min(0.01);
        let last = self.shape.width / LANES;
        for (place, (tile, steps)) in self
            .values
            .tiles_mut()
            .iter_mut()
            .zip(steps.tiles())
            .enumerate()
        {
            descend(tile, steps, kept, place == last, frozen);
        }
    }

    pub fn for_gradients(&self) -> Forward {
        self.forward(PARTS_A_STEP)
    }

    /// With its rows in whole steps.
    pub fn rounded(&self) -> Forward {
        self.forward(1.0)
    }

    fn forward(&self, parts_a_step: f32) -> Forward {
        let (last, tiles) = self
            .values
            .tiles()
            .split_last()
            .expect("it has a last tile");
        let fine = (PARTS_A_STEP / parts_a_step) as i16;
        let tile = |tile| Tile {
            rows: from_fn(|row| {
                Sums(whole(tile, row).map(|it| nearest(it * parts_a_step) as i16 * fine))
            }),
            outputs: from_fn(|bucket| from_fn(|view| whole(tile, output_line(bucket, view)))),
        };
        Forward {
            shape: self.shape,
            tiles: tiles.iter().map(tile).collect(),
            linear: from_fn(|row| whole(last, row)[0]),
            output_biases: from_fn(|bucket| whole(last, output_line(bucket, 0))[0]),
        }
    }

    /// As a core holds it.
    pub fn weights(&self) -> Weights {
        let (last, tiles) = self
            .values
            .tiles()
            .split_last()
            .expect("it has a last tile");
        let within = |range: RangeInclusive<i32>| {
            move |it: f32| nearest(it).clamp(*range.start(), *range.end())
        };
        let across = |line: usize| tiles.iter().flat_map(move |tile| whole(tile, line));
        let bias = |bucket| whole(last, output_line(bucket, 0))[0] * (1 << OUTPUT_SHIFT) as f32;
        let words = |numbers: &mut dyn Iterator<Item = i32>| numbers.map(|it| it as i16).collect();
        Weights {
            shape: self.shape,
            rows: ((0..ROWS)
                .flat_map(across)
                .map(within(ROW_WEIGHTS))
                .map(|it| it as i8))
            .collect(),
            biases: words(&mut across(BIAS_LINE).map(within(BIASES))),
            linear: words(&mut (0..ROWS).map(|row| whole(last, row)[0]).map(within(LINEAR))),
            outputs: words(
                &mut (FIRST_OUTPUT_LINE..OWN_LINES)
                    .flat_map(across)
                    .map(within(OUTPUTS)),
            ),
            output_biases: (0..BUCKETS).map(bias).map(within(OUTPUT_BIASES)).collect(),
        }
    }
}

/// An own line with its shared one.
#[inline(always)]
fn whole(tile: &[Line; LINES], line: usize) -> Line {
    shared_line(line).map_or(tile[line], |shared| sum(tile[line], tile[shared]))
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn descend(tile: &mut [Line; LINES], steps: &[Line; LINES], kept: f32, is_last: bool, frozen: f32) {
    let is_output =
        |line: usize| (FIRST_OUTPUT_LINE..OWN_LINES).contains(&line) || line >= LINES - 2;
    for (line, (values, steps)) in tile.iter_mut().zip(steps).enumerate() {
        let pace = if is_output(line) && !is_last {
            OUTPUT_PACE
        } else {
            1.0
        };
        let kept = if line < OWN_LINES && line != BIAS_LINE {
            kept
        } else {
            1.0
        };
        *values = from_fn(|lane| values[lane] * kept - pace * steps[lane]);
    }
    for line in (0..OWN_LINES).filter(|_| !is_last) {
        let range = match line {
            ..BIAS_LINE => ROW_WEIGHTS,
            BIAS_LINE => BIASES,
            _ => OUTPUTS,
        };
        let (weights, (least, most)) = (
            whole(tile, line),
            (*range.start() as f32, *range.end() as f32),
        );
        // By this late a step is far too small to reach the next whole number.
        let is_frozen = |lane: usize| {
            line < BIAS_LINE && (((line * 13 + lane * 5) % 32) as f32) < 32.0 * frozen
        };
        tile[line] = from_fn(|lane| {
            let held = weights[lane].max(least).min(most);
            let held = if is_frozen(lane) {
                nearest(held) as f32
            } else {
                held
            };
            tile[line][lane] + (held - weights[lane])
        });
    }
}

/// Rounds a small number by adding one so large that no fraction is left. Unlike `round`, this
/// becomes vector instructions on every CPU.
#[inline(always)]
fn nearest(value: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    ((value + LARGE).to_bits() as i32).wrapping_sub(LARGE.to_bits() as i32)
}
