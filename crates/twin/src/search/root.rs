//! The four questions that a job can ask.

use std::sync::atomic::Ordering::Relaxed;

use cellchess_protocol::job::layout::MOVES_PER_REPORT;
use cellchess_protocol::search::MOST_PLIES_SPARED;

use super::alpha_beta::Call;
use super::move_picker::MovePicker;
use super::node::Node;
use super::{INFINITE, Search, is_mate};
use crate::array::{Board, Move};
use crate::events::Event;
use crate::port::{Job, Question, Report, Stop};

impl Search<'_> {
    pub fn run(mut self, job: &Job) -> Report {
        let (root, mut report) = (self.enter(&job.board, 0), Report::default());
        let ending = match job.question {
            Question::Search => {
                let ending = self.search_root(&root, job, &mut report);
                report.leaves = self.signature;
                ending
            }
            Question::Evaluate => {
                self.list_leaves(&job.board, &mut report);
                Ok(())
            }
            Question::Perft => self.perft(&root, job.depth, &mut |_| report.leaves += 1),
            Question::Moves(skipped) => self.perft(&root, 1, &mut |mv| {
                report.leaves += 1;
                report
                    .items
                    .extend((report.leaves as usize > skipped).then_some(mv.0));
            }),
        };
        report.items.truncate(MOVES_PER_REPORT);
        Report {
            stop: ending.err(),
            best: self.best,
            nodes: self.nodes,
            events: self.events,
            ..report
        }
    }

    fn search_root(&mut self, root: &Node, job: &Job, report: &mut Report) -> Result<(), Stop> {
        report.score = match job.window {
            Some((alpha, beta)) => self
                .search(root, Call::new(alpha, beta, job.depth))?
                .clamp(alpha, beta),
            None => self.aspire(root, job.depth)?,
        };
        if job.wants_variation {
            report
                .items
                .extend(self.variations[0].iter().map(|mv| mv.0));
        }
        Ok(())
    }

    /// Searches in a window around the last score, which widens until it holds the new one.
    fn aspire(&mut self, root: &Node, depth: i32) -> Result<i32, Stop> {
        let guess = self.memory.root_score.load(Relaxed);
        let is_narrow = depth >= self.policy.aspiration_depth.into() && !is_mate(guess);
        let mut margin = if is_narrow {
            self.policy.aspiration.into()
        } else {
            2 * INFINITE
        };
        let (mut alpha, mut beta, mut spared) = (guess - margin, guess + margin, 0);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let score = self.search(root, Call::new(alpha, beta, (depth - spared).max(1)))?;
            if score <= alpha {
                (alpha, beta, spared) = (score - margin, (alpha + beta) >> 1, 0);
            } else if score >= beta {
                (beta, spared) = (score + margin, MOST_PLIES_SPARED.min(spared + 1));
            } else {
                self.memory.root_score.store(score, Relaxed);
                return Ok(score);
            }
            margin += (margin + 1) / 2;
        }
    }

    /// Tells of each last move of the lines of so many plies.
    fn perft(&mut self, node: &Node, depth: i32, tell: &mut dyn FnMut(Move)) -> Result<(), Stop> {
        if depth == 0 {
            tell(Move::NONE);
            return Ok(());
        } else if (0..2).any(|side| self.array.has_lost(node.board, side)) {
            return Ok(());
        }
        let mut picker = MovePicker::for_counting(self);
        while let Some(picked) = picker.next(self, node) {
            match self.make(node, picked.mv)? {
                None => {}
                Some(_) if depth == 1 => tell(picked.mv),
                Some(board) => {
                    let child = self.enter(&board, node.ply + 1);
                    self.perft(&child, depth - 1, tell)?;
                }
            }
        }
        picker.finish(self);
        Ok(())
    }

    /// As the hardware does, it sends the root of the tree, blanks a leaf, and sends the root again.
    fn list_leaves(&mut self, board: &Board, report: &mut Report) {
        let leaves = self.evaluator.leaves(&self.array, board, &mut self.events);
        self.events.count(Event::Make, leaves.len());
        self.events.count(Event::Probe, leaves.len());
        let root = |blanked: usize| leaves[blanked..].iter().sum::<i32>() as u16;
        report.items = (0..64).map(root).collect();
    }
}
