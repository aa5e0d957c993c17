//! The match that tests a new network against what it started from.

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
    let points = parallel::map(threads, pairs, |(), number| pair(game, new, old, number));
    points.into_iter().sum()
}

/// Plays one opening with both colours at equal nodes, and gives the points of `new`.
fn pair(
    game: &Arc<Game>,
    new: &Network,
    old: Option<&Network>,
    number: u64,
) -> anyhow::Result<f32> {
    // No game of the training has this seed.
    let start = after_random_moves(Position::start(game), 4, &mut Rng::with_seed(!number));
    let play = |white, black| {
        let sides = &mut [&mut Side::new(game, white), &mut Side::new(game, black)];
        play_out(sides, History::new(start.clone()), NODES, |_, _| {})
    };
    Ok(play(Some(new), old)? + 1.0 - play(old, Some(new))?)
}
