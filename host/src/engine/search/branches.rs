//! How the host's tree has many jobs out at once, on one thread.
//!
//! A branch of the tree is a future that waits for one job's report. [`Search::drive`] polls the
//! whole tree after each report, best moves first, so those have first call on a free core.
//! A cut-off drops the branches that it makes needless, and dropping a branch aborts its job.

use std::cell::RefCell;
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use cellchess_protocol::job::{Features, Job, Report, Status};

use super::dispatch::{Dispatch, Ticket};
use super::node::Node;
use super::window::Window;
use super::{Halt, Search, Stage};

/// A branch's claim to the report of its job.
struct Claim<'a, 'b>(&'a RefCell<Dispatch<'b>>, Ticket);

impl Drop for Claim<'_, '_> {
    fn drop(&mut self) {
        self.0.borrow_mut().abandon(self.1);
    }
}

impl Search<'_> {
    /// Runs `tree` to its end, or to a limit. No job is out afterwards.
    pub(super) fn drive<T>(&self, tree: impl Future<Output = T>) -> Result<T, Halt> {
        let ending = {
            let mut tree = pin!(tree);
            loop {
                match tree.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Ready(answer) => break Ok(answer),
                    Poll::Pending if self.dispatch.borrow_mut().exchange()? => {}
                    Poll::Pending => break Err(Halt::Limit),
                }
            }
        };
        while self.dispatch.borrow_mut().exchange()? {}
        ending
    }

    /// Has a core search a node. The report is done, or over `budget`, or aborted by a limit.
    pub(super) async fn run_job(
        &self,
        at: &Node,
        depth: u8,
        window: Window,
        likely_nodes: u64,
        budget: u64,
    ) -> Report {
        self.run(
            at,
            self.job(at, depth, window),
            window,
            likely_nodes,
            budget,
        )
        .await
    }

    /// The job that searches a node.
    pub(super) fn job(&self, at: &Node, depth: u8, window: Window) -> Job {
        at.with_past(Job::search(&at.position, depth, window.alpha, window.beta))
            .features(self.features_within(window, depth))
    }

    /// Among the mates, the static evaluation is always on the defender's side of the window, so
    /// pruning by it hides mates. It goes where a mate must be found again, and where the depth is
    /// ample for the few plies that matter.
    fn features_within(&self, window: Window, depth: u8) -> Features {
        let is_filling_pv = self.dispatch.borrow().time_manager.stage == Stage::FillingPv;
        match window.mate_horizon() {
            Some(plies) if is_filling_pv || plies <= i16::from(depth / 2) => {
                (self.features.without(Features::FUTILITY)).without(Features::NULL_MOVE)
            }
            _ => self.features,
        }
    }

    /// The same for a job that is already made.
    pub(super) async fn run(
        &self,
        at: &Node,
        job: Job,
        window: Window,
        likely_nodes: u64,
        budget: u64,
    ) -> Report {
        let ticket = (self.dispatch.borrow_mut()).request(&at.position, job, likely_nodes, budget);
        let _claim = Claim(&self.dispatch, ticket);
        let mut report = wait_for(|| self.dispatch.borrow().collect(ticket)).await;
        at.charge(report.nodes.into());
        if report.status == Status::Done {
            report.score = window.clamp(report.score);
        }
        report
    }

    /// Counts a move that the host makes, once the limits allow it.
    pub(super) async fn count_node(&self, at: &Node) {
        wait_for(|| self.dispatch.borrow_mut().count_node().then_some(())).await;
        at.charge(1);
    }
}

/// Never ends. A branch that has met a limit waits here until the tree is dropped.
pub(super) async fn give_up<T>() -> T {
    pending().await
}

async fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    poll_fn(|_| attempt().map_or(Poll::Pending, Poll::Ready)).await
}
