//! A network while it is fitted, with values that are not yet whole numbers.

use cellchess_evaluation::{Network, Parameters};
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{EVAL_UNIT, MAX_NEURONS, MAX_WORTH, ROWS};
use cellchess_protocol::job::neurons::{NeuronWeights, row_of};
use cellchess_protocol::policy::Margins;
use cellchess_rules::{Colour, Game, Kind, Piece, Position, Square};
use fastrand::Rng;

use super::gradient::forward;
use crate::sample::{Feature, Sample};

/// A row's values: the neurons' weights for the owner, those for the opponent, and the linear term.
pub const WIDTH: usize = 2 * MAX_NEURONS + 1;
const LINEAR: usize = WIDTH - 1;
/// After the rows comes one for each kind, which all its squares share, and then the tempo. So a
/// square that is seldom seen learns from the others.
pub const KIND_ROWS: usize = ROWS * WIDTH;
pub const TEMPO: usize = KIND_ROWS + 6 * WIDTH;

/// Tuned for the network of chess. Every fit has the same scale of scores, so they carry over.
const MARGINS: Margins = Margins {
    tempo: 0,
    reverse_futility: [0, 64, 128, 192],
    futility: [64, 128],
};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Model {
    neurons: usize,
    pub values: Vec<f32>,
}

impl Model {
    /// One that knows only the game's own tables, with faint random neurons.
    pub fn new(start: &Position, evaluator: Evaluator) -> Self {
        let (mut random, blend) = (Rng::with_seed(1), start.blend());
        let mut model = Self::zero(evaluator);
        for (at, value) in model.values[..TEMPO].iter_mut().enumerate() {
            if at % WIDTH != LINEAR && at % WIDTH % MAX_NEURONS < evaluator.neurons() {
                *value = (random.f32() - 0.5) * if at < KIND_ROWS { 10.0 } else { 4.0 };
            }
        }
        for kind in start.game().kinds() {
            let (piece, material) = (
                Piece {
                    colour: Colour::White,
                    kind,
                },
                blend.material(kind),
            );
            model.values[KIND_ROWS + usize::from(kind.number() - 1) * WIDTH + LINEAR] =
                material.into();
            for square in Square::all() {
                let placement = blend.worth(piece, square) - material;
                model.values[row_of(piece, square, 0) * WIDTH + LINEAR] = placement.into();
            }
        }
        model
    }

    /// One that goes on from a trained network.
    pub fn resuming(network: &Parameters) -> Self {
        let mut model = Self::zero(network.evaluator);
        let (rows, kinds) = model.values.split_at_mut(KIND_ROWS);
        for (index, value) in rows.iter_mut().enumerate() {
            let (row, column) = (index / WIDTH, index % WIDTH);
            *value = match network.weights.0[row].as_flattened().get(column) {
                Some(&weight) => weight.into(),
                None => network.linear[row].into(),
            };
            kinds[row / 64 * WIDTH + column] += *value / 64.0;
        }
        for (index, value) in rows.iter_mut().enumerate() {
            *value -= kinds[index / WIDTH / 64 * WIDTH + index % WIDTH];
        }
        model.values[TEMPO] = network.margins.tempo.into();
        model
    }

    fn zero(evaluator: Evaluator) -> Self {
        let (neurons, values) = (evaluator.neurons(), vec![0.0; TEMPO + 1]);
        Self { neurons, values }
    }

    /// Whether it has the shape of one for `evaluator`, as a saved one may not.
    pub fn is_for(&self, evaluator: Evaluator) -> bool {
        self.neurons == evaluator.neurons() && self.values.len() == TEMPO + 1
    }

    /// Pulls each square towards its kind, the harder the fewer `samples` there are, and holds every
    /// weight to what a core can store.
    pub fn restrain(&mut self, rate: f32, samples: usize) {
        const PULL: f32 = 100_000.0;
        let kept = 1.0 - (rate * PULL / samples as f32).min(0.01);
        let (rows, kinds) = self.values.split_at_mut(KIND_ROWS);
        for (index, row) in rows.chunks_exact_mut(WIDTH).enumerate() {
            let kind = &kinds[index / 64 * WIDTH..][..WIDTH];
            for (value, shared) in row[..LINEAR].iter_mut().zip(kind) {
                *value = (*value * kept + shared).clamp(-127.0, 127.0) - shared;
            }
            row[LINEAR] *= kept;
        }
    }

    /// As a core would hold it.
    pub fn rounded(&self) -> Parameters {
        let (mut weights, mut linear) = (NeuronWeights::default(), Box::new([0; ROWS]));
        for (index, row) in self.values[..KIND_ROWS].chunks_exact(WIDTH).enumerate() {
            let kind = &self.values[KIND_ROWS + index / 64 * WIDTH..][..WIDTH];
            let halves = row
                .chunks_exact(MAX_NEURONS)
                .zip(kind.chunks_exact(MAX_NEURONS));
            for (whole, (own, shared)) in weights.0[index].iter_mut().zip(halves) {
                for ((weight, own), shared) in whole[..self.neurons].iter_mut().zip(own).zip(shared)
                {
                    *weight = nearest(own + shared) as i8;
                }
            }
            linear[index] = storable(row[LINEAR] + kind[LINEAR]);
        }
        Parameters {
            evaluator: Evaluator::with_neurons(self.neurons).unwrap_or(Evaluator::NETWORK),
            weights,
            linear,
            material: [0; 6],
            margins: Margins {
                tempo: (self.values[TEMPO].round() as u8).into(),
                ..MARGINS
            },
            teacher: String::new(),
        }
    }

    /// The finished network. What each kind is worth is measured on `samples`, by taking pieces off.
    pub fn network(&self, game: &Game, samples: &[Sample], teacher: &str) -> Network {
        let mut parameters = self.rounded();
        let (mut room, mut losses) = ([Feature::default(); 64], [(0.0, 0.0); 6]);
        let is_open = |sample: &&Sample| (0.1..0.9).contains(&sample.target());
        for sample in samples
            .iter()
            .filter(is_open)
            .step_by(1 + samples.len() / 4000)
        {
            let features = sample.features(game.far_rank(Colour::White), &mut room);
            let whole = forward(&parameters, features).0;
            for (place, piece) in features.iter().enumerate() {
                let rest = [&features[..place], &features[place + 1..]].concat();
                let loss = whole - forward(&parameters, &rest).0;
                let (sum, count) = &mut losses[usize::from(piece.row) / 64];
                *sum += if piece.is_black { -loss } else { loss };
                *count += 1.0;
            }
        }
        let is_mortal = |kind: &Kind| !game.piece(*kind).royal();
        for kind in game.kinds().filter(is_mortal) {
            let slot = usize::from(kind.number() - 1);
            // Its value in the rules counts as one sight of it, in case there is no other.
            let mean =
                (losses[slot].0 + f32::from(game.piece(kind).value())) / (losses[slot].1 + 1.0);
            parameters.material[slot] = storable(mean).max(EVAL_UNIT);
        }
        parameters.teacher = teacher.into();
        Network::new(game.clone(), parameters)
    }
}

/// Rounds a small number by adding one so large that no fraction is left. Unlike `round`, this
/// becomes vector instructions on every CPU.
#[inline(always)]
fn nearest(value: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    ((value + LARGE).to_bits() as i32).wrapping_sub(LARGE.to_bits() as i32)
}

fn storable(centipawns: f32) -> i16 {
    let most = f32::from(MAX_WORTH);
    (centipawns.clamp(-most, most) / f32::from(EVAL_UNIT)).round() as i16 * EVAL_UNIT
}
