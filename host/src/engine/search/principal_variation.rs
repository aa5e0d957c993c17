//! Fills in the principal variation.
//!
//! A job reports one move, so the host knows a line only to one ply past its own tree. Small jobs
//! find the rest, a move each, led by what the core's hash table remembers.

use std::rc::Rc;

use cellchess_protocol::job::Status;
use cellchess_rules::{Move, Score};

use super::node::Node;
use super::window::{Window, after_move};
use super::{EngineError, Halt, Line, Search, Stage};
use crate::engine::MAX_DEPTH;

impl Search<'_> {
    /// Lengthens each line to the depth searched, or to mate, as far as the limits allow.
    pub(super) fn complete_variations(&self, root: &Rc<Node>) -> Result<(), EngineError> {
        self.enter(Stage::FillingPv);
        let mut lines = std::mem::take(&mut self.found.borrow_mut().lines);
        for line in &mut lines {
            Halt::allow_limit(self.drive(self.complete(root.clone(), line)))?;
        }
        self.found.borrow_mut().lines = lines;
        Ok(())
    }

    async fn complete(&self, mut at: Rc<Node>, line: &mut Line) {
        let plies = plies_to_mate(line.score).unwrap_or(self.found.borrow().depth);
        let mut score = line.score;
        for ply in 0..plies {
            if line.pv.len() == usize::from(ply) {
                let next = self.continuation(&at, score, plies - ply).await;
                line.pv.extend(next);
            }
            let Some(&mv) = line.pv.get(usize::from(ply)) else {
                break;
            };
            (at, score) = (at.after(mv), after_move(score));
            if at.is_drawn() {
                break;
            }
        }
    }

    /// The next move of a line that is worth `score` here and has `plies` to go.
    async fn continuation(&self, at: &Node, score: Score, plies: u8) -> Option<Move> {
        const LEAST_BUDGET: u64 = 20_000;
        let nodes = self.nodes_per_core().max(1);
        let budget = (nodes / 64).max(LEAST_BUDGET);
        // Only a move that keeps the same distance continues a mate.
        if score.is_mate() {
            let window = Window {
                alpha: Score::new(score.get() - 1),
                beta: Score::new(score.get() + 1),
            };
            let report = self.run_job(at, plies, window, 0, budget).await;
            if report.status == Status::Done && report.score == score {
                return report.best;
            }
        }
        // A ply deeper for each fourfold search, which keeps these jobs near a hundredth of it.
        let depth = (nodes.ilog(4) as u8).saturating_sub(6).clamp(1, plies);
        let report = self.run_job(at, depth, Window::OPEN, 0, budget).await;
        report.best.filter(|_| report.status != Status::Aborted)
    }
}

fn plies_to_mate(score: Score) -> Option<u8> {
    let plies = Score::MATE.get() - score.get().abs();
    score
        .is_mate()
        .then(|| plies.clamp(0, 2 * i16::from(MAX_DEPTH)) as u8)
}
