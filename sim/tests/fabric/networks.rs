//! Networks to test with. Random weights reach further than trained ones do.

use cellchess_evaluation::{Network, Parameters};
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::policy::Margins;
use cellchess_rules::Game;

/// None for terms. Every piece is worth enough that captures end, as they do with a real one.
pub fn random_network(game: &Game, evaluator: Evaluator) -> Option<Network> {
    let mut random = fastrand::Rng::with_seed(7);
    let material = [100, 300, 320, 500, 900, 0];
    let linear = std::array::from_fn(|row| material[row / 64] + 2 * random.i16(-20..20));
    let weight = || {
        if random.u8(..64) == 0 {
            random.i8(..)
        } else {
            random.i8(-6..=6)
        }
    };
    network_of(game, evaluator, (material, linear), weight)
}

pub fn network_of(
    game: &Game,
    evaluator: Evaluator,
    (material, linear): ([i16; 6], [i16; 384]),
    mut weight: impl FnMut() -> i8,
) -> Option<Network> {
    let mut weights = NeuronWeights::default();
    for half in weights.0.as_flattened_mut() {
        half[..evaluator.neurons()].fill_with(&mut weight);
    }
    let parameters = Parameters {
        evaluator,
        weights,
        linear: linear.into(),
        material,
        margins: Margins {
            tempo: 23,
            reverse_futility: [0, 50, 130, 270],
            futility: [90, 111],
        },
        teacher: String::new(),
    };
    (evaluator != Evaluator::Terms).then(|| Network::new(game.clone(), parameters))
}
