//! The window into the chip: what the array and the tree do with one position.

use cellchess_protocol::job::layout::{BONUS_TABLE, HOLE, LEAF_BIAS, WORTH_TABLE, piece_code};
use cellchess_protocol::job::{Job, TableImage};
use cellchess_rules::{Blend, Position, Square};

use super::lone_core::LoneCore;
use super::steps::{self, Recorder, Step};
use super::tap::Tap;
use crate::SimError;

/// Each level of the tree: its signals, the files and ranks that one of them covers, and the step
/// in which it is valid.
const LEVELS: [(&str, u8, u8, &str); 7] = [
    ("evaluator.leaves$#.value", 1, 1, "weigh"),
    ("evaluator.tree.pairs$#.sum", 2, 1, "weigh"),
    ("evaluator.tree.blocks$#.sum", 2, 2, "weigh"),
    ("evaluator.tree.eighths$#.sum", 4, 2, "weigh"),
    ("evaluator.tree.quarters$#.sum", 4, 4, "judge"),
    ("evaluator.tree.halves$#.sum", 8, 4, "judge"),
    ("evaluator.tree.whole.sum", 8, 8, "judge"),
];

/// A leaf of the tree, or the output of an adder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    /// The cells below it.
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
}

/// A core to look into. It keeps its tables, so a second look is quicker than the first.
pub struct Window {
    core: LoneCore,
    tap: Tap,
}

impl Default for Window {
    fn default() -> Self {
        let core = LoneCore::new();
        let is_summed = |path: &str| path.ends_with(".value") || path.ends_with(".sum");
        let tap = core.tap(&|path, _| steps::is_needed(path) || is_summed(path));
        Self { core, tap }
    }
}

impl Window {
    /// Runs the core on `position`, and on the one `before` it to see what the last move changed.
    pub fn look(
        &mut self,
        position: &Position,
        before: Option<&Position>,
    ) -> Result<Sight, SimError> {
        // Both get the same weights, or a change of phase would change every leaf.
        let blend = position.blend();
        let (steps, mut levels) = self.run(position, &blend, 1)?;
        if let Some(before) = before {
            let (_, earlier) = self.run(before, &blend, 0)?;
            for (sum, earlier) in levels.iter_mut().flatten().zip(earlier.iter().flatten()) {
                sum.before = earlier.value;
            }
        }
        Ok(Sight { steps, levels })
    }

    fn run(
        &mut self,
        position: &Position,
        blend: &Blend,
        depth: u8,
    ) -> Result<(Vec<Step>, [Vec<Sum>; 7]), SimError> {
        self.core
            .load(TableImage::rules(position.game()).words().iter())?;
        let weights = TableImage::weights(blend);
        self.core.load(
            weights
                .words()
                .iter()
                .filter(|word| is_read(word.0, position)),
        )?;

        let (mut recorder, mut levels) = (Recorder::default(), <[Vec<Sum>; 7]>::default());
        self.core
            .run(&Job::perft(position, depth), &mut self.tap, |tap| {
                for (sums, (path, files, ranks, step)) in levels.iter_mut().zip(LEVELS) {
                    if sums.is_empty() && tap.hot("sequencer.step") == Some(step) {
                        *sums = read_level(tap, path, files, ranks)?;
                    }
                }
                recorder.watch(tap)
            })?;
        Ok((recorder.steps, levels))
    }
}

/// Whether the leaves of `position` read this weight. Each word takes a slow cycle to load.
fn is_read(address: u16, position: &Position) -> bool {
    Square::all().any(|square| {
        let code = u16::from(match position.game().squares() & square.bit() {
            0 => HOLE,
            _ => piece_code(position.piece_at(square)),
        });
        address == WORTH_TABLE + 64 * code + square.index() as u16
            || address & !1 == BONUS_TABLE + 16 * code + 2 * u16::from(square.rank())
    })
}

fn read_level(tap: &Tap, path: &str, files: u8, ranks: u8) -> Result<Vec<Sum>, SimError> {
    let sum = |index: u8| {
        let is_below = |it: &Square| it.rank() / ranks * (8 / files) + it.file() / files == index;
        let cells = Square::all().filter(is_below).map(Square::bit).sum();
        let biased = tap.get(&path.replace('#', &index.to_string()))? as i32;
        let grains = biased - i32::from(files * ranks) * i32::from(LEAF_BIAS);
        let value = grains * i32::from(Blend::GRAIN);
        Ok(Sum {
            cells,
            value,
            before: value,
        })
    };
    (0..64 / (files * ranks)).map(sum).collect()
}
