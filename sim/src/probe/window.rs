//! The window into the chip: what the array and the tree do with one position.

use std::borrow::Cow;
use std::panic::resume_unwind;
use std::thread;

use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{BONUS_TABLE, HOLE, WORTH_TABLE, piece_code};
use cellchess_protocol::job::{Job, TableImage};
use cellchess_protocol::network::Weights;
use cellchess_rules::{Position, Square};

use super::lone_core::LoneCore;
use super::steps::{self, Recorder, Step};
use super::sums::{self, Level, Tally};
use super::tap::Tap;
use crate::SimError;

/// All that was seen of one position.
#[derive(Clone, Debug)]
pub struct Sight {
    /// How the core finds every move.
    pub steps: Vec<Step>,
    /// The 64 leaves, and then each of the 6 levels of adders.
    pub levels: [Level; 7],
    /// What the leaves are.
    pub evaluator: Evaluator,
    /// A network's linear term and output bias, which join the tree's root.
    pub linear: Option<i32>,
    /// In centipawns for White.
    pub score: i32,
    /// What that was before the last move.
    pub score_before: i32,
}

/// Two cores to look into, which run side by side: one finds the moves, and one scores. They keep
/// their tables, so a second look is quicker than the first.
#[derive(Default)]
pub struct Window {
    mover: Option<Watched>,
    scorer: Option<Watched>,
}

struct Watched {
    core: LoneCore,
    tap: Tap,
    /// What it was built with.
    design: (Evaluator, Option<Weights>),
}

impl Window {
    /// Runs on `position`, and on the one `before` it to see what the last move changed.
    /// Both get the same weights, or a change of phase would change every leaf.
    pub fn look(
        &mut self,
        scorer: &Scorer,
        position: &Position,
        before: Option<&Position>,
    ) -> Result<Sight, SimError> {
        let (steps, sight) = thread::scope(|scope| {
            let steps = scope.spawn(|| {
                // A network would only slow the simulator.
                let plain = Scorer::new(Evaluator::Terms, None, position);
                Watched::kept_in(&mut self.mover, &plain)?.steps(position)
            });
            let sight = Watched::kept_in(&mut self.scorer, scorer)
                .and_then(|it| it.sums(scorer, position, before));
            (
                steps.join().unwrap_or_else(|cause| resume_unwind(cause)),
                sight,
            )
        });
        Ok(Sight {
            steps: steps?,
            ..sight?
        })
    }
}

impl Watched {
    /// The one in `place`, unless `scorer` needs another.
    fn kept_in<'a>(place: &'a mut Option<Self>, scorer: &Scorer) -> Result<&'a mut Self, SimError> {
        let design = (scorer.evaluator(), scorer.weights().map(Cow::into_owned));
        let watched = match place.take().filter(|it| it.design == design) {
            Some(watched) => watched,
            None => {
                let core = LoneCore::new(scorer)?;
                let tap = core.tap(&|path, _| steps::is_needed(path) || sums::is_needed(path));
                Self { core, tap, design }
            }
        };
        Ok(place.insert(watched))
    }

    fn steps(&mut self, position: &Position) -> Result<Vec<Step>, SimError> {
        self.core
            .load(TableImage::rules(position.game()).words().iter())?;
        let mut recorder = Recorder::default();
        let watch = |tap: &Tap| recorder.watch(tap).map(|()| false);
        self.core
            .run(&Job::perft(position, 1), &mut self.tap, watch)?;
        Ok(recorder.steps)
    }

    /// All but the steps.
    fn sums(
        &mut self,
        scorer: &Scorer,
        position: &Position,
        before: Option<&Position>,
    ) -> Result<Sight, SimError> {
        let mut sight = self.tally(scorer, position)?;
        if let Some(before) = before {
            let earlier = self.tally(scorer, before)?;
            sight.score_before = earlier.score;
            let sums = sight.levels.iter_mut().flat_map(|it| &mut it.sums);
            for (sum, earlier) in sums.zip(earlier.levels.iter().flat_map(|it| &it.sums)) {
                sum.before = earlier.value;
            }
        }
        Ok(sight)
    }

    fn tally(&mut self, scorer: &Scorer, position: &Position) -> Result<Sight, SimError> {
        let (rules, tables) = (TableImage::rules(position.game()), scorer.tables());
        let weights = tables
            .words()
            .iter()
            .filter(|word| is_read(word.0, position));
        self.core.load(rules.words().iter().chain(weights))?;
        let (evaluator, job) = (scorer.evaluator(), Job::evaluate(position));
        let mut tally = Tally::new(evaluator);
        self.core.run(&job, &mut self.tap, |tap| tally.watch(tap))?;
        let (levels, linear, score) = tally.finish(position.side_to_move());
        Ok(Sight {
            steps: Vec::new(),
            levels,
            evaluator,
            linear,
            score,
            score_before: score,
        })
    }
}

/// False for a weight that no leaf of `position` reads. Each word takes a slow cycle to load.
fn is_read(address: u16, position: &Position) -> bool {
    let is_weight = (WORTH_TABLE..WORTH_TABLE + 1024).contains(&address)
        || (BONUS_TABLE..BONUS_TABLE + 256).contains(&address);
    !is_weight
        || Square::all().any(|square| {
            let code = u16::from(match position.game().squares() & square.bit() {
                0 => HOLE,
                _ => piece_code(position.piece_at(square)),
            });
            address == WORTH_TABLE + 64 * code + square.index() as u16
                || address & !1 == BONUS_TABLE + 16 * code + 2 * u16::from(square.rank())
        })
}
