//! Fits a network to samples: Adam on the squared error of the expected points.
//!
//! The forward pass uses the weights as a core would hold them, so rounding costs nothing later.
//! A piece touches one row of 384, which is why this is no job for a library of dense tensors.

mod adam;
mod gradient;
mod model;

use cellchess_rules::{Colour, Game};
use fastrand::Rng;

use crate::parallel;
use crate::sample::Sample;
use adam::Adam;
use gradient::Gradient;
pub use model::Model;

pub const BATCH: usize = 16_384;
/// A batch is cut into as many parts on every computer, so that its sums round the same way.
const PARTS: u64 = 4;
/// The greatest step of a weight, in centipawns.
const RATE: f32 = 0.2;

/// The samples that test a fit, and those that it may learn from.
pub fn split(samples: &[Sample]) -> (&[Sample], &[Sample]) {
    samples.split_at((samples.len() / 50).clamp(1, 200_000).min(samples.len()))
}

pub struct Fit {
    adam: Adam,
    far_rank: u8,
}

impl Fit {
    pub fn new(game: &Game) -> Self {
        Self {
            adam: Adam::default(),
            far_rank: game.far_rank(Colour::White),
        }
    }

    /// Learns from one batch. `done` is how much of the fit is over, from 0 to 1.
    pub fn step(&mut self, model: &mut Model, samples: &[Sample], seed: u64, done: f32) {
        let rounded = model.rounded();
        let part = |_: &mut (), part: u64| {
            let mut random = Rng::with_seed(seed * PARTS + part);
            let drawn = std::iter::repeat_with(|| samples[random.usize(..samples.len())]);
            let batch = Vec::from_iter(drawn.take(BATCH / PARTS as usize));
            Gradient::of(&rounded, &batch, self.far_rank)
        };
        let threads = &mut vec![(); parallel::cpu_cores().min(PARTS as usize)];
        let parts = parallel::map(threads, 0..PARTS, part).into_iter();
        let gradient = parts.reduce(Gradient::plus).expect("a batch has parts");
        let rate = RATE * (1.0 - done).max(0.01);
        self.adam
            .step(&mut model.values, &gradient.by_value(), rate);
        model.restrain(rate, samples.len());
    }

    /// The mean squared error.
    pub fn loss(&self, model: &Model, samples: &[Sample]) -> f32 {
        Gradient::of(&model.rounded(), samples, self.far_rank).loss / samples.len().max(1) as f32
    }
}
