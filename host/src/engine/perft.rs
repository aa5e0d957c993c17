//! Perft. The host only cuts the tree into jobs; the cores count every leaf.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cellchess_protocol::job::{Job, Status, layout::trailer};
use cellchess_rules::Position;

use super::{Engine, EngineError, MAX_DEPTH, fabric::POLL};

/// The most that a report can count. A job has fewer leaves than nodes, so this is its budget.
const MOST_LEAVES: u32 = (1 << trailer::LEAVES.width) - 1;

/// The result of a perft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// The sequences of legal moves that have the given length.
    pub nodes: u64,
    /// The cycles that all cores together spent.
    pub cycles: u64,
}

impl Engine {
    /// Counts the sequences of `depth` legal moves, on all cores.
    pub fn perft(&mut self, position: &Position, depth: u8) -> Result<Perft, EngineError> {
        EngineError::check_depth(depth, MAX_DEPTH)?;
        self.load_rules(position)?;
        if position.game().has_buildings() {
            return self.perft_with_buildings(position, depth);
        }
        self.perft_in_jobs(position, depth, MOST_LEAVES)
    }

    /// The same, or None if `stop` is set first. It is heeded between counts of a few plies.
    pub(crate) fn perft_until(
        &mut self,
        position: &Position,
        depth: u8,
        stop: &AtomicBool,
    ) -> Result<Option<Perft>, EngineError> {
        const PLIES_AT_ONCE: u8 = 4;
        if stop.load(Relaxed) {
            return Ok(None);
        } else if depth <= PLIES_AT_ONCE {
            return self.perft(position, depth).map(Some);
        }
        let mut total = Perft::default();
        for mv in position.turns() {
            let Some(part) = self.perft_until(&position.after(mv), depth - 1, stop)? else {
                return Ok(None);
            };
            total.nodes += part.nodes;
            total.cycles += part.cycles;
        }
        Ok(Some(total))
    }

    fn perft_in_jobs(
        &mut self,
        position: &Position,
        depth: u8,
        budget: u32,
    ) -> Result<Perft, EngineError> {
        let device = &mut self.fabric.device;
        let mut waiting = Vec::new();
        if device.cores() > 1 && depth > 2 {
            waiting.extend(children(position, depth));
        } else {
            waiting.push((position.clone(), depth));
        }
        let mut running = Vec::new();
        let mut total = Perft::default();

        loop {
            while running.len() < device.capacity()
                && let Some((position, depth)) = waiting.pop()
            {
                if looks_too_big(&position, depth) {
                    waiting.extend(children(&position, depth));
                } else {
                    let tag = device.submit(&Job::perft(&position, depth).budget(budget))?;
                    running.push((tag, position, depth));
                }
            }
            if running.is_empty() {
                return Ok(total);
            }
            if let Some((tag, report)) = device.wait(100 * POLL)?
                && let Some(index) = running.iter().position(|job| job.0 == tag)
            {
                let (_, position, depth) = running.swap_remove(index);
                total.cycles += report.cycles;
                match report.status {
                    Status::Done => total.nodes += u64::from(report.leaves),
                    Status::OverBudget if depth > 1 => waiting.extend(children(&position, depth)),
                    _ => return Err(EngineError::impossible(&position)),
                }
            }
        }
    }
}

fn children(position: &Position, depth: u8) -> impl Iterator<Item = (Position, u8)> {
    let moves = position.legal_moves().into_iter();
    moves.map(move |mv| (position.after(mv), depth - 1))
}

/// A guess on the safe side, since a job that runs over its budget is wasted.
fn looks_too_big(position: &Position, depth: u8) -> bool {
    const FEWEST_MOVES: usize = 16;
    let moves = position.legal_moves().len().max(FEWEST_MOVES) as u64;
    moves.saturating_pow(depth.into()) > u64::from(MOST_LEAVES / 8)
}

#[cfg(test)]
mod tests {
    use crate::engine::tests::{position, twin};

    #[test]
    fn jobs_over_budget_are_split_and_count_once() {
        let start = position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
        let mut engine = twin(1);
        let whole = engine.perft(&start, 3).unwrap();
        let split = engine.perft_in_jobs(&start, 3, 500).unwrap();
        assert_eq!((whole.nodes, split.nodes), (8902, 8902));
        assert!(split.cycles > whole.cycles);
    }
}
