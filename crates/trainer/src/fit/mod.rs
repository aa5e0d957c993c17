//! Fits a network to samples: Adam on the squared error of the expected points.
//!
//! A man touches one row of 768, which is why this is no job for a library of dense tensors.

mod adam;
mod gradient;
mod layout;
mod model;

use fastrand::Rng;

use crate::parallel;
use crate::sample::Sample;
use adam::Adam;
use gradient::Gradient;
pub use model::Model;

pub const BATCH: usize = 16_384;
/// A batch is cut into as many parts on every computer, so that its sums round the same way.
const PARTS: u64 = 4;
/// The greatest step of a row's weight. It rises over the first steps, and then falls to nothing.
const RATE: f32 = 0.2;
const WARM_UP: f32 = 100.0;
/// Over this part of a fit, a growing share of the rows is held to whole numbers, and the rest make
/// up for it. That loses less than rounding them all at once.
const FREEZING: [f32; 2] = [0.88, 0.98];

/// The samples that test a fit, and those that it may learn from.
pub fn split(samples: &[Sample]) -> (&[Sample], &[Sample]) {
    samples.split_at((samples.len() / 50).clamp(1, 200_000).min(samples.len()))
}

#[derive(Default)]
pub struct Fit {
    adam: Adam,
    steps: u32,
}

impl Fit {
    /// Learns from one batch. `done` is how much of the fit is over, from 0 to 1.
    pub fn step(&mut self, model: &mut Model, samples: &[Sample], seed: u64, done: f32) {
        let network = model.for_gradients();
        let part = |_: &mut (), part: u64| {
            let mut random = Rng::with_seed(seed * PARTS + part);
            let places = std::iter::repeat_with(|| random.usize(..samples.len()));
            let places = Vec::from_iter(places.take(BATCH / PARTS as usize));
            // A loop of its own, so that the misses of the cache overlap.
            let batch = Vec::from_iter(places.into_iter().map(|place| samples[place]));
            Gradient::of(&network, &batch)
        };
        let threads = &mut vec![(); parallel::cpu_cores().min(PARTS as usize)];
        let parts = parallel::map(threads, 0..PARTS, part).into_iter();
        let gradient = parts.reduce(Gradient::plus).expect("a batch has parts");

        self.steps += 1;
        let rate = RATE * (self.steps as f32 / WARM_UP).min(1.0) * (1.0 - done).max(0.005);
        let steps = self.adam.steps(gradient.slopes.with_shared_sums(), rate);
        let frozen = (done - FREEZING[0]) / (FREEZING[1] - FREEZING[0]);
        model.descend(&steps, rate, samples.len(), frozen);
    }

    /// The mean squared error of the network as a core would hold it.
    pub fn loss(model: &Model, samples: &[Sample]) -> f32 {
        Gradient::of(&model.rounded(), samples).loss / samples.len().max(1) as f32
    }
}
