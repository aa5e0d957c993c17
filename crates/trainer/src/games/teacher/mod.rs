//! A UCI engine that labels positions of chess.
//!
//! Any engine can score each move of a position in one search. Stockfish can also hand over its
//! network, which labels several times as fast.

mod lines;
mod quiet;
mod stockfish;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use cellchess_rules::Position;
use fastrand::Rng;

use super::starts::{self, after_random_moves};
use crate::sample::Sample;
use lines::Engine;
use quiet::is_quiet;
use stockfish::Nnue;

/// The positions whose lines find the scale of an exported network.
const CALIBRATING: usize = 100;
/// About so many of a position's moves end in a quiet one.
const LABELS_A_SEARCH: usize = 16;

pub struct Teacher {
    engine: Engine,
    network: Option<Arc<Nnue>>,
}

impl Teacher {
    /// So many of the engine at `path`.
    pub fn start(path: &Path, count: usize) -> Result<Vec<Self>> {
        let mut engines = Result::<Vec<_>>::from_iter((0..count).map(|_| Engine::start(path)))?;
        let mut network = None;
        if let Some(engine) = engines
            .first_mut()
            .filter(|it| it.name.starts_with("Stockfish"))
            && let Some(exported) = Nnue::export(path)
        {
            network = exported.scaled_like(&own_scores(engine)?).map(Arc::new);
        }
        let teacher = |engine| Self {
            engine,
            network: network.clone(),
        };
        Ok(engines.into_iter().map(teacher).collect())
    }

    /// As it calls itself.
    pub fn name(&self) -> &str {
        &self.engine.name
    }

    pub fn has_chess960(&self) -> bool {
        self.engine.has_chess960
    }

    /// Makes what follows the same whatever came before.
    pub fn new_game(&mut self) -> Result<()> {
        self.engine.new_game()
    }

    /// Labels those of `positions` that are quiet. An engine labels the moves of a few instead.
    pub fn label(&mut self, positions: &[Position], samples: &mut Vec<Sample>) -> Result<()> {
        let quiet = positions.iter().filter(|it| is_quiet(it));
        match &self.network {
            Some(network) => samples.extend(quiet.map(|it| network.label(it))),
            None => {
                let few = quiet.step_by(LABELS_A_SEARCH);
                for position in few.filter(|it| it.outcome().is_none()) {
                    self.label_moves(position, samples)?;
                }
            }
        }
        Ok(())
    }

    /// Labels quiet positions a few random moves from `position`. A network that has seen only good
    /// moves does not learn what is wrong with the others.
    pub fn label_around(
        &mut self,
        position: &Position,
        random: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Result<()> {
        match &self.network {
            Some(network) => network.label_walks(position, random, samples),
            None => {
                let near = after_random_moves(position.clone(), random.usize(..3), random);
                self.label_moves(&near, samples)?;
            }
        }
        Ok(())
    }

    fn label_moves(&mut self, position: &Position, samples: &mut Vec<Sample>) -> Result<()> {
        let scores = self.engine.quiet_scores(position)?.into_iter();
        samples.extend(scores.map(|(end, score)| Sample::scored(&end, score)));
        Ok(())
    }
}

fn own_scores(engine: &mut Engine) -> Result<Vec<(Position, f32)>> {
    let (mut random, mut scores) = (Rng::with_seed(1), Vec::new());
    for _ in 0..CALIBRATING {
        let start = starts::of_chess(engine.has_chess960, &mut random);
        let position = after_random_moves(start, 6, &mut random);
        if is_quiet(&position) && position.outcome().is_none() {
            scores.extend(engine.quiet_scores(&position)?);
        }
    }
    Ok(scores)
}
