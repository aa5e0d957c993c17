//! Matches at equal nodes, which test a new network or a new policy.

use std::{ops::Range, sync::Arc};

use cellchess_evaluation::Network;
use cellchess_rules::{Game, History, Position};
use fastrand::Rng;

use super::self_play::{Side, play_out};
use super::starts::after_random_moves;
use crate::parallel;

const NODES: u32 = 3_000;

/// The points of `new` in these pairs of games. With no `old` it plays terms.
pub fn points(
    game: &Arc<Game>,
    new: &Network,
    old: Option<&Network>,
    pairs: Range<u64>,
) -> anyhow::Result<f32> {
    let threads = &mut vec![(); parallel::cpu_cores()];
    let sides = || [Some(new), old].map(|network| Side::new(game, network));
    let points = parallel::map(threads, pairs, |(), number| {
        pair(game, sides, NODES, number)
    });
    points.into_iter().sum()
}

/// Plays the opening of this `number` with both colours, and gives the points of the first side.
pub fn pair<'a>(
    game: &Arc<Game>,
    sides: impl Fn() -> [Side<'a>; 2],
    nodes: u32,
    number: u64,
) -> anyhow::Result<f32> {
    // No game of the training has this seed.
    let start = after_random_moves(Position::start(game), 4, &mut Rng::with_seed(!number));
    let play = |[white, black]: [&mut Side<'a>; 2]| {
        let history = History::new(start.clone());
        play_out(&mut [white, black], history, nodes, |_, _| {})
    };
    let [mut first, mut second] = sides();
    Ok(play(sides().each_mut())? + 1.0 - play([&mut second, &mut first])?)
}
