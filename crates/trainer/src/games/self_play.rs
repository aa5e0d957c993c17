//! Games of the twin against itself, labelled by its own search and by how they end.

use std::sync::Arc;

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::{Evaluator, Policy};
use cellchess_rules::{Colour, Game, History, Move, Position, Score};
use fastrand::Rng;

use super::player::Player;
use super::starts::after_random_moves;
use crate::sample::{Sample, points};

/// Few, since many positions teach more than a few well-judged ones.
const NODES: u32 = 600;
/// The game's result is unbiased but noisy, and the search's score is the reverse.
const SHARE_OF_RESULT: f32 = 0.35;
/// Later positions of a long shuffle would only repeat the earlier ones.
const LONGEST_SHUFFLE: u16 = 30;
const MOST_PLIES: usize = 300;

/// A twin core with a network, or else with terms.
pub struct Side<'a> {
    pub player: Player,
    network: Option<&'a Network>,
}

impl<'a> Side<'a> {
    pub fn new(game: &Game, network: Option<&'a Network>) -> Self {
        let player = Player::new(game, evaluator(network));
        Self { player, network }
    }

    pub fn with_policy(mut self, policy: Policy) -> Self {
        self.player.policy = policy;
        self
    }

    /// The best move and its score.
    pub fn search(&mut self, history: &History, nodes: u32) -> anyhow::Result<(Move, Score)> {
        let position = history.position();
        // The weights follow the material, which changes only when this clock starts again.
        if position.halfmove_clock() < 2 || history.moves().len() < 2 {
            (self.player).load(&Scorer::new(
                evaluator(self.network),
                self.network,
                position,
            ));
        }
        self.player.search(history, nodes)
    }
}

fn evaluator(network: Option<&Network>) -> Evaluator {
    network.map_or(Evaluator::Terms, Network::evaluator)
}

/// Plays on to the end, and gives White's points. `sides` has White and Black, or one for both.
/// `watch` sees each quiet position with its score for White.
pub fn play_out(
    sides: &mut [&mut Side],
    mut history: History,
    nodes: u32,
    mut watch: impl FnMut(&Position, Score),
) -> anyhow::Result<f32> {
    let winner = loop {
        let outcome = history.outcome();
        if outcome.is_some() || history.moves().len() > MOST_PLIES {
            break outcome.and_then(|outcome| outcome.winner());
        }
        let position = history.position();
        let (mover, count) = (position.side_to_move(), sides.len());
        let side = &mut sides[mover.index() % count];
        let (best, score) = side.search(&history, nodes)?;
        if score.is_mate() {
            break Some(if score > Score::DRAW { mover } else { !mover });
        }
        let after = position.after(best);
        let takes = after.occupied_by(!mover) != position.occupied_by(!mover);
        if !(takes || position.in_check() || best.promotion().is_some()) {
            watch(position, [score, -score][mover.index()]);
        }
        history.play(best);
    };
    Ok(winner.map_or(0.5, |winner| f32::from(winner == Colour::White)))
}

/// The quiet positions of one game: the evaluation is not meant to see tactics.
pub fn game(side: &mut Side, game: &Arc<Game>, random: &mut Rng) -> anyhow::Result<Vec<Sample>> {
    let plies = random.usize(2..14);
    let history = History::new(after_random_moves(Position::start(game), plies, random));
    let mut quiet = Vec::new();
    let result = play_out(&mut [side], history, NODES, |position, score| {
        if position.halfmove_clock() <= LONGEST_SHUFFLE {
            quiet.push((position.clone(), points(score.get().into())));
        }
    })?;
    let sample = |(position, expected): &(Position, f32)| {
        Sample::new(
            position,
            SHARE_OF_RESULT * result + (1.0 - SHARE_OF_RESULT) * expected,
        )
    };
    Ok(quiet.iter().map(sample).collect())
}
