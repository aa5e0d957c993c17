//! Networks to test with. Random weights reach further than trained ones do.

use cellchess_evaluation::{Network, Parameters, shape_for};
use cellchess_protocol::network::Weights;
use cellchess_rules::Game;

pub fn network(game: &Game, weights: Weights) -> Network {
    let wide = Parameters {
        weights,
        material: [100, 300, 320, 500, 900, 0],
        teacher: String::new(),
    };
    Network::trained(game.clone(), wide)
}

pub fn random_network(game: &Game, width: usize) -> Network {
    let (mut it, mut random) = (
        Weights::zero(shape_for(game, width)),
        fastrand::Rng::with_seed(7),
    );
    it.rows.fill_with(|| random.i8(-12..=12));
    it.biases.fill_with(|| random.i16(-20..60));
    it.outputs.fill_with(|| random.i16(-9..=9));
    it.output_biases.fill_with(|| random.i32(-2000..2000));
    // Every man is worth enough that captures end, as they do with a real one.
    it.linear[..6 * 64].fill_with(|| random.i16(900..1100));
    network(game, it)
}
