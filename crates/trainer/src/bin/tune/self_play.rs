//! Quick games between one twin core and itself.

use std::sync::Arc;

use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_rules::{Colour, Game, History, Move, Position, Score, Weights};
use cellchess_trainer::Player;

use crate::sample::Sample;

/// Random moves open each game, which also gives the fit lopsided positions to learn from.
const RANDOM_PLIES: usize = 8;
/// Later positions of a long shuffle would only repeat the earlier ones.
const LONGEST_SHUFFLE: u16 = 20;

pub struct SelfPlay<'a> {
    game: &'a Arc<Game>,
    weights: &'a Weights,
    nodes: u32,
    random: fastrand::Rng,
    player: Player,
    loaded_phase: Option<u32>,
}

impl<'a> SelfPlay<'a> {
    pub fn new(game: &'a Arc<Game>, weights: &'a Weights, nodes: u32, seed: u64) -> Self {
        Self {
            game,
            weights,
            nodes,
            random: fastrand::Rng::with_seed(seed),
            player: Player::new(game, Evaluator::Terms),
            loaded_phase: None,
        }
    }

    /// Plays a game, and gives its quiet positions: the evaluation is not meant to see tactics.
    pub fn game(&mut self) -> anyhow::Result<Vec<Sample>> {
        let mut history = History::new(Position::start(self.game));
        let mut quiet = Vec::new();
        let winner = loop {
            if let Some(outcome) = history.outcome() {
                break outcome.winner();
            }
            let position = history.position();
            if history.moves().len() < RANDOM_PLIES {
                let moves = position.legal_moves();
                history.play(moves[self.random.usize(..moves.len())]);
                continue;
            }
            let (best, score) = self.search(&history)?;
            let mover = position.side_to_move();
            if score.is_mate() {
                break Some(if score > Score::DRAW { mover } else { !mover });
            }
            let tactical =
                position.in_check() || position.is_capture(best) || best.promotion().is_some();
            if !tactical && position.halfmove_clock() <= LONGEST_SHUFFLE {
                let for_white = [score, -score][mover.index()];
                quiet.push((position.clone(), for_white.get()));
            }
            history.play(best);
        };
        let result = winner.map_or(0.5, |winner| f32::from(winner == Colour::White));
        let sample = |(position, score)| Sample {
            position,
            score,
            result,
        };
        Ok(quiet.into_iter().map(sample).collect())
    }

    fn search(&mut self, history: &History) -> anyhow::Result<(Move, Score)> {
        let position = history.position();
        let phase = Some(Weights::phase(position));
        if std::mem::replace(&mut self.loaded_phase, phase) != phase {
            self.player.load(&Scorer::tapered(
                Evaluator::Terms,
                self.weights.at(position),
            ));
        }
        self.player.search(history, self.nodes)
    }
}
