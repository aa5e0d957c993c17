//! Fills in the principal variation.
//!
//! A job reports one move, so the host knows a line only to one ply past its own tree. Small jobs
//! find the rest, a move each, led by what the core's hash table remembers.

use cellchess_hdl::job::Status;
use cellchess_rules::{Move, Position, Score};

use super::window::{Window, after_move};
use super::{EngineError, Halt, Line, Search, Stage};
use crate::engine::MAX_DEPTH;

impl Search<'_> {
    /// Lengthens each line to the depth searched, or to mate, as far as the limits allow.
    pub(super) fn complete_variations(&mut self, root: &Position) -> Result<(), EngineError> {
        self.watch.stage = Stage::Closing;
        let mut lines = std::mem::take(&mut self.found.lines);
        for line in &mut lines {
            let completed = self.complete(root, line);
            self.path.truncate(self.game_plies);
            Halt::allow_limit(completed)?;
        }
        self.found.lines = lines;
        Ok(())
    }

    fn complete(&mut self, root: &Position, line: &mut Line) -> Result<(), Halt> {
        let plies = plies_to_mate(line.score).unwrap_or(self.found.depth);
        let (mut position, mut score) = (root.clone(), line.score);
        for ply in 0..plies {
            if line.pv.len() == usize::from(ply) {
                line.pv
                    .extend(self.continuation(&position, score, plies - ply)?);
            }
            let Some(&mv) = line.pv.get(usize::from(ply)) else {
                break;
            };
            let next = position.after(mv);
            self.path.push(std::mem::replace(&mut position, next));
            score = after_move(score);
            if self.is_drawn(&position) {
                break;
            }
        }
        Ok(())
    }

    /// The next move of a line that is worth `score` here and has `plies` to go.
    fn continuation(
        &mut self,
        position: &Position,
        score: Score,
        plies: u8,
    ) -> Result<Option<Move>, Halt> {
        const LEAST_BUDGET: u64 = 20_000;
        let nodes = self.fabric.cost.nodes().max(1);
        let budget = (nodes / 64).max(LEAST_BUDGET);
        // Only a move that keeps the same distance continues a mate.
        if score.is_mate() {
            let window = Window {
                alpha: Score::new(score.get() - 1),
                beta: Score::new(score.get() + 1),
            };
            let report = self.run_job(position, plies, window, budget)?;
            if report.status == Status::Done && report.score == score {
                return Ok(report.best);
            }
        }
        // A ply deeper for each fourfold search, which keeps these jobs near a hundredth of it.
        let depth = (nodes.ilog(4) as u8).saturating_sub(6).clamp(1, plies);
        let report = self.run_job(position, depth, Window::OPEN, budget)?;
        Ok(report.best.filter(|_| report.status != Status::Aborted))
    }
}

fn plies_to_mate(score: Score) -> Option<u8> {
    let plies = Score::MATE.get() - score.get().abs();
    score
        .is_mate()
        .then(|| plies.clamp(0, 2 * i16::from(MAX_DEPTH)) as u8)
}
