//! The network's score, and how the error changes with each of its values.

use cellchess_evaluation::Parameters;
use cellchess_protocol::job::layout::{MAX_NEURONS, ROWS};
use cellchess_protocol::job::neurons::counts_for_its_side;
use multiversion::multiversion;

use super::model::{KIND_ROWS, TEMPO, WIDTH};
use crate::sample::{Feature, Sample, points};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slopes([[f32; MAX_NEURONS]; 2]);

/// Sums over some samples.
pub struct Gradient {
    pub loss: f32,
    rows: Vec<Slopes>,
    linear: [f32; ROWS],
    tempo: f32,
}

impl Gradient {
    pub fn of(network: &Parameters, samples: &[Sample], far_rank: u8) -> Self {
        let mut gradient = Self {
            loss: 0.0,
            rows: vec![Slopes([[0.0; MAX_NEURONS]; 2]); ROWS],
            linear: [0.0; ROWS],
            tempo: 0.0,
        };
        add_samples(&mut gradient, network, samples, far_rank);
        gradient
    }

    pub fn plus(mut self, other: Self) -> Self {
        for (row, others) in self.rows.iter_mut().zip(&other.rows) {
            add(row.0.as_flattened_mut(), others.0.as_flattened());
        }
        add(&mut self.linear, &other.linear);
        self.tempo += other.tempo;
        self.loss += other.loss;
        self
    }

    /// In the order of a model's values.
    pub fn by_value(&self) -> Vec<f32> {
        let mut slopes = vec![0.0; TEMPO + 1];
        for (index, (row, linear)) in self.rows.iter().zip(self.linear).enumerate() {
            for start in [index * WIDTH, KIND_ROWS + index / 64 * WIDTH] {
                add(&mut slopes[start..], row.0.as_flattened());
                slopes[start + WIDTH - 1] += linear;
            }
        }
        slopes[TEMPO] = self.tempo;
        slopes
    }
}

#[inline(always)]
fn add(sums: &mut [f32], values: &[f32]) {
    (sums.iter_mut().zip(values)).for_each(|(sum, value)| *sum += value);
}

#[inline(always)]
fn sign(neuron: usize) -> i16 {
    if counts_for_its_side(neuron) { 1 } else { -1 }
}

/// The score for White, and each side's accumulators.
#[inline(always)]
pub fn forward(network: &Parameters, features: &[Feature]) -> (f32, [[i16; MAX_NEURONS]; 2]) {
    let (mut score, mut white, mut black) = (0_i32, [0_i16; MAX_NEURONS], [0_i16; MAX_NEURONS]);
    for feature in features {
        let (row, colour) = (usize::from(feature.row), usize::from(feature.is_black));
        let weights = &network.weights.0[row];
        for neuron in 0..MAX_NEURONS {
            white[neuron] = white[neuron].wrapping_add(weights[colour][neuron].into());
            black[neuron] = black[neuron].wrapping_add(weights[colour ^ 1][neuron].into());
        }
        score += i32::from(network.linear[row]) * [1, -1][colour];
    }
    for neuron in 0..MAX_NEURONS {
        let difference = white[neuron].max(0).wrapping_sub(black[neuron].max(0));
        score = score.wrapping_add(i32::from(difference) * i32::from(sign(neuron)));
    }
    (score as f32, [white, black])
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn add_samples(gradient: &mut Gradient, network: &Parameters, samples: &[Sample], far_rank: u8) {
    let mut room = [Feature::default(); 64];
    for sample in samples {
        let features = sample.features(far_rank, &mut room);
        let (score, sums) = forward(network, features);
        let expected = points(score + sample.mover() * f32::from(network.margins.tempo));
        let error = expected - sample.target();
        gradient.loss += error * error;
        // The floor keeps a network learning where it is sure of a win, and wrong by how much.
        let slope = error * (expected * (1.0 - expected) + 0.01);

        let mut slopes = Slopes([[0.0; MAX_NEURONS]; 2]);
        for (side, slope) in [slope, -slope].into_iter().enumerate() {
            for (neuron, (own, &sum)) in slopes.0[side].iter_mut().zip(&sums[side]).enumerate() {
                *own = f32::from(i16::from(sum > 0) * sign(neuron)) * slope;
            }
        }
        for feature in features {
            let (row, colour) = (usize::from(feature.row), usize::from(feature.is_black));
            add(&mut gradient.rows[row].0[colour], &slopes.0[0]);
            add(&mut gradient.rows[row].0[colour ^ 1], &slopes.0[1]);
            gradient.linear[row] += slope * [1.0, -1.0][colour];
        }
        gradient.tempo += slope * sample.mover();
    }
}
