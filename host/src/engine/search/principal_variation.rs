//! Fills in the principal variation.
//!
//! A line from a depth that was cut short has one move. Small jobs find the rest, led by what the
//! tables remember.

use cellchess_protocol::job::Status;
use cellchess_rules::Move;

use super::node::Node;
use super::window::Window;
use super::{EngineError, Halt, Line, Search, Stage};

impl Search<'_> {
    /// Lengthens each line that is no mate, as far as the limits allow.
    pub(super) fn complete_variations(&mut self) -> Result<(), EngineError> {
        if self.limits().is_brief {
            return Ok(());
        }
        self.dispatch.time_manager.stage = Stage::FillingPv;
        let mut lines = std::mem::take(&mut self.found.lines);
        for line in lines.iter_mut().filter(|line| !line.score.is_mate()) {
            if line.pv.len() == 1 {
                Halt::allow_limit(self.complete(line))?;
            }
        }
        self.found.lines = lines;
        Ok(())
    }

    fn complete(&mut self, line: &mut Line) -> Result<(), Halt> {
        let (mut at, plies) = (self.root.clone(), self.found.depth);
        for ply in 0..plies {
            if line.pv.len() == usize::from(ply) {
                line.pv.extend(self.continuation(&at, plies - ply)?);
            }
            let Some(&mv) = line.pv.get(usize::from(ply)) else {
                break;
            };
            at = at.after(mv);
            if at.is_drawn() {
                break;
            }
        }
        // Such small jobs may walk into a mate, of which the score knows nothing.
        if at
            .position
            .outcome()
            .is_some_and(|it| it.winner().is_some())
        {
            line.pv.truncate(line.pv.len().saturating_sub(2).max(1));
        }
        Ok(())
    }

    /// The next moves of a line that has `plies` to go.
    fn continuation(&mut self, at: &Node, plies: u8) -> Result<Vec<Move>, Halt> {
        const LEAST_BUDGET: u64 = 2_000;
        let nodes = (self.nodes() / self.dispatch.cores() as u64).max(1);
        // A ply deeper for each fourfold search, which keeps these jobs near a hundredth of it.
        let depth = (nodes.ilog(4) as u8).saturating_sub(6).clamp(1, plies);
        let job = self.job(at, depth, Window::OPEN);
        let report = self
            .dispatch
            .run(&at.position, job, (nodes / 64).max(LEAST_BUDGET))?;
        let moves = Line::of(at, &report).pv.into_iter().take(plies.into());
        Ok(moves.filter(|_| report.status != Status::Aborted).collect())
    }
}
