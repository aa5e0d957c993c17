//! Logistic regression by Adam, within the limits of a leaf.

use cellchess_rules::{Colour, Kind, Parameter, Piece, Situation, Weights};

use crate::example::Example;
use crate::prior::{limit, pull};

const BATCH: usize = 4096;
/// The first step, in centipawns. Steps shrink evenly to nothing.
const FIRST_STEP: f32 = 2.0;
/// The last of every ten runs of this many positions is held out. A run spans many games.
const RUN: usize = 2000;

/// Fits `weights`, and gives the mean squared error on held-out positions, before and after.
pub fn fit(weights: &mut Weights, examples: &[Example], steps: usize) -> [f32; 2] {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    let run = RUN.min(examples.len().div_ceil(20));
    for (run, examples) in examples.chunks(run).enumerate() {
        match run % 10 {
            9 => held_out.extend(examples),
            _ => training.extend(examples),
        }
    }
    let before = error(weights, &held_out);
    let mut values = real_values(weights);
    let mut moments = vec![[(0.0, 0.0); 2]; values.len()];
    // A position in check is never quiet, so no example speaks for this weight.
    let king = Piece {
        colour: Colour::White,
        kind: Kind::KING,
    };
    let check = Parameter::bonus(Some(king), 0, Situation::Besieged).index;
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..steps {
        let batch = (0..BATCH).map(|_| training[random.usize(..training.len())]);
        let slopes = gradient(&values, batch);
        let stride = FIRST_STEP * (1.0 - step as f32 / steps as f32);
        for (index, phase) in (0..values.len()).flat_map(|index| [(index, 0), (index, 1)]) {
            if index == check {
                continue;
            }
            let slope = slopes[index][phase] + pull(&values, index, phase) / training.len() as f32;
            let (value, (mean, square)) = (&mut values[index][phase], &mut moments[index][phase]);
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *value -= stride * *mean / (f32::sqrt(*square) + 1e-9);
            *value = value.clamp(-limit(index), limit(index));
        }
    }
    for (weight, value) in weights.values_mut().iter_mut().zip(values) {
        *weight = value.map(|value| value.round() as i16);
    }
    [before, error(weights, &held_out)]
}

/// The slope of the cross-entropy along each weight, up to a constant factor.
fn gradient<'a>(values: &[[f32; 2]], batch: impl Iterator<Item = &'a Example>) -> Vec<[f32; 2]> {
    let mut slopes = vec![[0.0; 2]; values.len()];
    for example in batch {
        let miss = (example.expectation(values) - example.target) / BATCH as f32;
        for &(index, count) in &example.counts {
            for (slope, share) in slopes[usize::from(index)].iter_mut().zip(example.shares) {
                *slope += miss * share * f32::from(count);
            }
        }
    }
    slopes
}

fn error(weights: &Weights, examples: &[&Example]) -> f32 {
    let values = real_values(weights);
    let miss = |example: &&Example| (example.expectation(&values) - example.target).powi(2);
    examples.iter().map(miss).sum::<f32>() / examples.len().max(1) as f32
}

pub fn real_values(weights: &Weights) -> Vec<[f32; 2]> {
    Vec::from_iter(weights.values().iter().map(|pair| pair.map(f32::from)))
}
