//! Looks for short mates with no pruning at all, beside the ordinary search.
//!
//! Pruning hides a mate that rests on zugzwang or a quiet sacrifice, however deep the search goes.
//! A search for a mate alone is cheap, since it needs only one defence to each move.

use cellchess_protocol::job::{Features, Job, Report, Status};
use cellchess_rules::{Score, Win};

use super::window::Window;
use super::{Halt, Line, Search};

/// From this score on the game is won anyway, so a mate is likely and the nodes are to spare.
const WINNING: Score = Score::new(400);
/// The hunt gets one in so many of the search's nodes.
const SHARE_IF_WINNING: u64 = 2;
const SHARE: u64 = 32;
/// It gets these at once, which is enough for most mates in two, unless that is over its share of a limit.
const FIRST_BUDGET: u64 = 3_000;
/// A mate that is a move longer takes at least so many times the nodes.
const GROWTH: u64 = 12;

pub(super) struct MateHunt {
    /// No shorter mate exists.
    plies: u8,
    spent: u64,
    /// A smaller budget would be wasted.
    least_budget: u64,
}

impl Default for MateHunt {
    fn default() -> Self {
        Self {
            // Any search sees a mate in one.
            plies: 3,
            spent: 0,
            least_budget: FIRST_BUDGET,
        }
    }
}

impl MateHunt {
    /// The next job and its budget, if the search so far has earned one.
    pub fn job(&self, search: &Search) -> Option<(Job, u64)> {
        let (found, position) = (&search.found, &search.root.position);
        let (score, mate) = (found.score()?, -Score::mated_at(self.plies));
        let share = if score >= WINNING {
            SHARE_IF_WINNING
        } else {
            SHARE
        };
        let most = (search.dispatch.time_manager).likely_nodes(search.dispatch.cores());
        let is_scarce = most.is_some_and(|it| it < SHARE * FIRST_BUDGET);
        let granted = search.nodes() / share + if is_scarce { 0 } else { FIRST_BUDGET };
        let budget = granted.saturating_sub(self.spent);
        let is_due = position.game().win() == Win::Checkmate
            && (-WINNING..mate).contains(&score)
            && self.plies <= found.depth
            && budget >= self.least_budget;
        let window = Window::mate_within(mate);
        is_due.then(|| {
            let job = Job::search(position, self.plies, window.alpha, window.beta);
            let features = search.features & (Features::KILLERS | Features::DRAWS);
            (
                search
                    .root
                    .with_past(job)
                    .features(features)
                    .with_variation(),
                budget,
            )
        })
    }

    /// Takes that job's report, and says whether it found a mate, which is then the search's best line.
    pub fn file(&mut self, search: &mut Search, report: &Report) -> bool {
        let (nodes, mate) = (u64::from(report.nodes), -Score::mated_at(self.plies));
        self.spent += nodes;
        if report.status != Status::Done {
            self.least_budget = 2 * nodes.max(self.least_budget);
            return false;
        }
        (self.plies, self.least_budget) = (self.plies + 2, GROWTH * nodes);
        let line = Line::of(&search.root, report);
        let Some(&best) = line
            .pv
            .first()
            .filter(|&&mv| line.score >= mate && search.moves.contains(&mv))
        else {
            return false;
        };
        search.promote(best);
        let lines = &mut search.found.lines;
        let replaced = lines.iter().position(|it| it.pv.first() == Some(&best));
        lines.remove(replaced.unwrap_or(lines.len() - 1));
        lines.insert(0, line);
        true
    }

    /// Runs the jobs that are due, one after another.
    pub fn run(&mut self, search: &mut Search) -> Result<(), Halt> {
        while let Some((job, budget)) = self.job(search) {
            let report = search.dispatch.run(&search.root.position, job, budget)?;
            self.file(search, &report);
        }
        Ok(())
    }
}
