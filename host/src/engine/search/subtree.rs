//! Where the host's tree ends and the fabric's begins.
//!
//! Splitting a node on the host buys a big hash table and a better move order, but turns one job
//! into thirty, each with its round trip. So a node is split only if it is a large part of the
//! search so far. All of this counts nodes, never time, so that every device builds the same tree.

use cellchess_hdl::job::{Job, MAX_BUDGET, Report, Status};
use cellchess_rules::Position;

use super::window::Window;
use super::{Halt, Search};

/// No smaller subtree is split.
const SMALLEST_SPLIT: u64 = 8_000;
/// A subtree is split if it is one part in this many of the search so far.
const PARTS: u64 = 8;
/// The mean size of job to aim for, in nodes, once the first few jobs are spent.
const MEAN_JOB: u64 = 3_000;
const FIRST_JOBS: u64 = 100;
/// A job may grow to this many times the size worth splitting, since giving up wastes its work.
const OVERRUN: u64 = 16;

impl Search<'_> {
    /// Whether a subtree of about `nodes` is worth splitting on the host.
    pub(super) fn is_worth_splitting(&self, nodes: u64) -> bool {
        let cost = &self.fabric.cost;
        let jobs_are_big = cost.jobs < FIRST_JOBS + cost.fabric_nodes / MEAN_JOB;
        nodes > self.grain() * if jobs_are_big { 1 } else { OVERRUN }
    }

    pub(super) fn is_root_worth_splitting(&self, nodes: u64) -> bool {
        nodes > SMALLEST_SPLIT
    }

    /// The nodes after which a job is given up and split instead.
    pub(super) fn job_budget(&self) -> u64 {
        OVERRUN * self.grain()
    }

    fn grain(&self) -> u64 {
        (self.fabric.cost.nodes() / PARTS).clamp(SMALLEST_SPLIT, u64::from(MAX_BUDGET) / OVERRUN)
    }

    /// Has a core search `position`. The report is done, or over `budget`, or aborted.
    pub(super) fn run_job(
        &mut self,
        position: &Position,
        depth: u8,
        window: Window,
        budget: u64,
    ) -> Result<Report, Halt> {
        let budget = budget.min(self.nodes_left()?.into()) as u32;
        let job = Job::search(position, depth, window.alpha, window.beta)
            .after(&self.path)
            .features(self.features)
            .budget(budget);
        let mut report = self
            .fabric
            .run(position, &job, || self.watch.interrupted())?;
        if report.status == Status::Done {
            report.score = window.clamp(report.score);
        }
        Ok(report)
    }

    /// The nodes that the limits still allow, unless the search must end.
    pub(super) fn nodes_left(&self) -> Result<u32, Halt> {
        match self.watch.nodes_left(&self.fabric.cost) {
            left if left > 0 && !self.watch.interrupted() => Ok(left),
            _ => Err(Halt::Limit),
        }
    }
}
