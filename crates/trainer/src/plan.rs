//! What a training is asked for, and the stages that it takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cellchess_evaluation::Network;
use cellchess_protocol::Evaluator;
use cellchess_rules::Game;

/// One training.
pub struct Plan {
    /// The game to learn.
    pub game: Arc<Game>,
    /// The cores that the network is for.
    pub evaluator: Evaluator,
    /// A UCI engine that labels positions of chess. Without one it learns from its own games.
    pub teacher: Option<PathBuf>,
    /// What plays the game now, if not terms. The new network must meet it in a match.
    pub earlier: Option<Arc<Network>>,
    /// How long to go on.
    pub effort: Effort,
    /// Holds the work so far, from which an interrupted training goes on.
    pub folder: PathBuf,
}

/// How long a training goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// For this long in all.
    Time(Duration),
    /// By count, which gives the same network on any computer.
    Count {
        /// Positions to label.
        positions: u64,
        /// Passes over them in each fit.
        epochs: u32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    /// A teacher that explores labels the lines of random moves.
    Play {
        explores: bool,
    },
    Fit,
    Match,
}

pub(crate) struct Stage {
    pub task: Task,
    /// The shares of the time, and of the positions, that are spent by its end.
    pub time: f64,
    pub positions: f64,
}

impl Plan {
    /// With no teacher, each round's games are played by the network of the round before.
    pub(crate) fn stages(&self) -> Vec<Stage> {
        let [best, explore] = [false, true].map(|explores| Task::Play { explores });
        let stages: &[(Task, f64, f64)] = match self.teacher {
            Some(_) => &[(best, 0.4, 0.7), (explore, 0.7, 1.0), (Task::Fit, 0.9, 1.0)],
            None => &[
                (best, 0.15, 0.2),
                (Task::Fit, 0.18, 0.2),
                (best, 0.45, 0.55),
                (Task::Fit, 0.5, 0.55),
                (best, 0.82, 1.0),
                (Task::Fit, 0.92, 1.0),
            ],
        };
        let stages = stages.iter().chain([&(Task::Match, 1.0, 1.0)]);
        stages
            .map(|&(task, time, positions)| Stage {
                task,
                time,
                positions,
            })
            .collect()
    }
}
