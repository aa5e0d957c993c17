//! The window into the chip: what the array and the tree do with one position.

use cellchess_evaluation::Scorer;
use cellchess_hdl::evaluation::probe_points::{LEVELS, LINEAR, Level, centipawns};
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{
    BONUS_TABLE, HOLE, NEURONS_ADDRESS, WORTH_TABLE, piece_code,
};
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::job::{Job, TableImage};
use cellchess_rules::{Position, Square};

use super::lone_core::LoneCore;
use super::steps::{self, Recorder, Step};
use super::tap::Tap;
use crate::SimError;

/// A leaf of the tree, or the output of an adder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    /// The leaves below it, which are numbered like squares.
    pub cells: u64,
    /// Their worth in centipawns for White.
    pub value: i32,
    /// What it was before the last move.
    pub before: i32,
}

/// All that was seen of one position.
#[derive(Clone, Debug)]
pub struct Sight {
    /// How the array finds every move.
    pub steps: Vec<Step>,
    /// The 64 leaves, and then each of the 6 levels of adders.
    pub levels: [Vec<Sum>; 7],
    /// What the leaves are.
    pub evaluator: Evaluator,
    /// A network's linear term, which joins the first sum of the last three levels.
    pub linear: Option<i32>,
}

impl Sight {
    /// What the sums of each level are called.
    pub fn level_names() -> [&'static str; 7] {
        LEVELS.map(|level| level.name)
    }
}

/// A core to look into. It keeps its tables, so a second look is quicker than the first.
#[derive(Default)]
pub struct Window {
    watched: Option<Watched>,
}

struct Watched {
    core: LoneCore,
    tap: Tap,
    /// What it was built with.
    design: (Evaluator, Option<NeuronWeights>),
}

impl Window {
    /// Runs a core on `position`, and on the one `before` it to see what the last move changed.
    /// Both get the same weights, or a change of phase would change every leaf.
    pub fn look(
        &mut self,
        scorer: &Scorer,
        position: &Position,
        before: Option<&Position>,
    ) -> Result<Sight, SimError> {
        let design = (scorer.evaluator(), scorer.neurons().cloned());
        self.watched.take_if(|watched| watched.design != design);
        let watched = self.watched.get_or_insert_with(|| {
            let core = LoneCore::new(scorer);
            let is_summed = |path: &str| path.ends_with(".value") || path.ends_with(".sum");
            let tap = core.tap(&|path, _| steps::is_needed(path) || is_summed(path));
            Watched { core, tap, design }
        });
        let mut sight = watched.run(scorer, position, 1)?;
        if let Some(before) = before {
            let earlier = watched.run(scorer, before, 0)?.levels;
            for (sum, earlier) in sight
                .levels
                .iter_mut()
                .flatten()
                .zip(earlier.iter().flatten())
            {
                sum.before = earlier.value;
            }
        }
        Ok(sight)
    }
}

impl Watched {
    fn run(&mut self, scorer: &Scorer, position: &Position, depth: u8) -> Result<Sight, SimError> {
        let (evaluator, weights) = (scorer.evaluator(), scorer.tables());
        self.core
            .load(TableImage::rules(position.game()).words().iter())?;
        self.core.load(
            weights
                .words()
                .iter()
                .filter(|word| is_read(word.0, position)),
        )?;

        let (mut recorder, mut levels) = (Recorder::default(), <[Vec<Sum>; 7]>::default());
        let mut linear = None;
        self.core
            .run(&Job::perft(position, depth), &mut self.tap, |tap| {
                let step = tap.hot("sequencer.step");
                for (sums, level) in levels.iter_mut().zip(&LEVELS) {
                    if sums.is_empty()
                        && step == Some(if level.is_upper { "judge" } else { "weigh" })
                    {
                        *sums = read_level(tap, evaluator, level)?;
                    }
                }
                if linear.is_none() && step == Some("weigh") && evaluator != Evaluator::Terms {
                    linear = Some(centipawns(evaluator, tap.get(LINEAR)?, 0, true));
                }
                recorder.watch(tap)
            })?;
        Ok(Sight {
            steps: recorder.steps,
            levels,
            evaluator,
            linear,
        })
    }
}

/// Whether the leaves of `position` read this weight. Each word takes a slow cycle to load.
fn is_read(address: u16, position: &Position) -> bool {
    address == NEURONS_ADDRESS
        || Square::all().any(|square| {
            let code = u16::from(match position.game().squares() & square.bit() {
                0 => HOLE,
                _ => piece_code(position.piece_at(square)),
            });
            address == WORTH_TABLE + 64 * code + square.index() as u16
                || address & !1 == BONUS_TABLE + 16 * code + 2 * u16::from(square.rank())
        })
}

fn read_level(tap: &Tap, evaluator: Evaluator, level: &Level) -> Result<Vec<Sum>, SimError> {
    let (files, ranks) = level.covers;
    let sum = |index: u8| {
        let is_below = |it: &Square| it.rank() / ranks * (8 / files) + it.file() / files == index;
        let cells = Square::all().filter(is_below).map(Square::bit).sum();
        let signal = tap.get(&level.path.replace('#', &index.to_string()))?;
        let value = centipawns(evaluator, signal, cells, level.is_upper && index == 0);
        Ok(Sum {
            cells,
            value,
            before: value,
        })
    };
    (0..64 / (files * ranks)).map(sum).collect()
}
