//! What a training is asked for, and the stages that it takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cellchess_evaluation::Network;
use cellchess_rules::Game;

use crate::games::taught::Style;

/// One training.
pub struct Plan {
    /// The game to learn.
    pub game: Arc<Game>,
    /// The network's neurons a side.
    pub width: usize,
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
    /// The style matters only with a teacher.
    Play(Style),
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
    /// Each round's games are played by the network of the round before.
    pub(crate) fn stages(&self) -> Vec<Stage> {
        use Style::{Loose, Sound};
        use Task::{Fit, Play};
        let stages: &[(Task, f64, f64)] = match self.teacher {
            Some(_) => &[
                (Play(Loose), 0.05, 0.1),
                (Fit, 0.08, 0.1),
                (Play(Loose), 0.22, 0.4),
                (Play(Sound), 0.55, 1.0),
                (Fit, 0.95, 1.0),
            ],
            None => &[
                (Play(Sound), 0.12, 0.2),
                (Fit, 0.15, 0.2),
                (Play(Sound), 0.42, 0.55),
                (Fit, 0.48, 0.55),
                (Play(Sound), 0.82, 1.0),
                (Fit, 0.94, 1.0),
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
