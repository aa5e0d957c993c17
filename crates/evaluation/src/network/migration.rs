//! A network of version 1, in today's arithmetic.
//!
//! That has only clipped squares, but two of them make a clipped ReLU, since
//! t² − (63 − t)² = 126t − 63², and the constant cancels between the two views. A row of 8 bits is
//! dealt out over several such pairs of 6, whose sum has its range and most of its precision.

use std::sync::Arc;

use cellchess_protocol::network::{
    BUCKETS, CLIP, OUTPUT_SHIFT, ROW_WEIGHTS, SQUARE_SHIFT, Shape, Weights,
};
use cellchess_rules::{Game, Position};
use fastrand::Rng;

use super::parameters::{self, Parameters};
use super::version_1::{ROWS, Version1, counts_for_its_side, relative_square};

const WIDTH: usize = 256;
/// The centipawns that a pair adds for each step of its input, if its output weight is 1.
const STEP: f32 = 2.0 * CLIP as f32 / (1 << (SQUARE_SHIFT + OUTPUT_SHIFT)) as f32;
/// The positions over which each neuron's range is found.
const POSITIONS: usize = 2000;

pub(super) fn widened(game: &Game, old: &Version1) -> Parameters {
    let shape = Shape {
        mirrors: false,
        turns: false,
        ..parameters::shape_for(game, WIDTH)
    };
    // An old row is picked by the square that its owner sees, in both views.
    let old_weight = |row: usize, neuron: usize| {
        let (is_enemy, square) = (row >= ROWS, (row % 64) as u8);
        let owners = relative_square(square, is_enemy, game.size() - 1);
        old.weight(row % ROWS / 64, owners, is_enemy, neuron)
    };
    let (mut new, views) = (Weights::zero(shape), sample_views(game, &shape));
    let pairs = WIDTH / 2 / old.neurons;
    let mut dither = Rng::with_seed(1);

    for neuron in 0..old.neurons {
        let sum = |rows: &Vec<usize>| {
            rows.iter()
                .map(|&it| i32::from(old_weight(it, neuron)))
                .sum()
        };
        let mut sums: Vec<i32> = views.iter().map(sum).collect();
        sums.sort_unstable();
        // Clipping a few outliers costs less than the coarser steps that would hold them.
        let range = sums[sums.len() * 199 / 200] as f32 / f32::from(CLIP);
        let largest = (0..2 * ROWS)
            .map(|row| old_weight(row, neuron).unsigned_abs())
            .max();
        let span = f32::from(largest.unwrap_or(0)) / *ROW_WEIGHTS.end() as f32;
        let output = (range.max(span) / pairs as f32 / STEP).ceil().max(1.0);

        for row in 0..2 * ROWS {
            let steps = (f32::from(old_weight(row, neuron)) / (output * STEP)).round() as i32;
            let first = dither.u8(..pairs as u8);
            for pair in 0..pairs {
                let offset = (usize::from(first) + pair) % pairs;
                let part = (steps + offset as i32).div_euclid(pairs as i32) as i8;
                new.rows[row * WIDTH + 2 * (neuron * pairs + pair)..][..2]
                    .copy_from_slice(&[part, -part]);
            }
        }
        let output = output as i16 * if counts_for_its_side(neuron) { 1 } else { -1 };
        for rising in (neuron * pairs..).take(pairs).map(|pair| 2 * pair) {
            new.biases[rising + 1] = CLIP;
            for (view, outputs) in new.outputs.chunks_mut(WIDTH).enumerate() {
                let output = if view % 2 == 0 { output } else { -output };
                outputs[rising..][..2].copy_from_slice(&[output, -output]);
            }
        }
    }
    for (row, &worth) in old.linear.iter().enumerate() {
        // The enemy's men are in the other view, and so it is doubled here and halved in the core.
        new.linear[row] = 2 * worth;
    }
    new.output_biases = vec![i32::from(old.tempo) << OUTPUT_SHIFT; BUCKETS];
    Parameters {
        weights: new,
        material: old.material,
        teacher: old.teacher.clone(),
    }
}

/// The rows that White sees in the positions of some random games.
fn sample_views(game: &Game, shape: &Shape) -> Vec<Vec<usize>> {
    let start = Position::start(&Arc::new(game.clone()));
    let (mut position, mut random) = (start.clone(), Rng::with_seed(1));
    let next = |_| {
        let mv = random
            .choice(position.legal_moves())
            .filter(|_| position.move_number() < 60);
        position = mv.map_or(start.clone(), |mv| position.after(mv));
        parameters::rows(shape, &parameters::men_of(&position), 0).collect()
    };
    (0..POSITIONS).map(next).collect()
}
