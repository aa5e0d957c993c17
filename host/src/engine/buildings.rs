//! Search and perft in chess with buildings, of which the fabric knows only the yellow squares.
//!
//! ```text
//! ply 1   host     every move, and the building actions
//! ply 2   fabric   the reply's moves, and all below them, as one job
//!         host     the replies that the fabric cannot see, each with a job below it
//! ```

use std::{cmp::Reverse, mem::discriminant, sync::atomic::AtomicBool};

use cellchess_protocol::job::{Job, Status};
use cellchess_rules::{Action, Move, Position, Score};

use super::fabric::Halt;
use super::search::window::Window;
use super::serial_search::SerialSearch;
use super::time_manager::Stage;
use super::{Analysis, Engine, EngineError, Limits, Line, Perft};

/// Only the best so many actions of each sort are searched.
const KEPT_OF_A_SORT: usize = 3;
/// Turns from this index in the order on are first searched a ply less, from [`REDUCING_DEPTH`].
const LATE: usize = 4;
const REDUCING_DEPTH: u8 = 4;

impl Engine {
    pub(super) fn search_with_buildings(
        &mut self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let mut search = SerialSearch::new(self, position, earlier, limits, stop)?;
        let mut turns = search.fabric.moves(position)?;
        limits.keep_chosen(&mut turns);
        if turns.is_empty() {
            search.found.lines = vec![Line::ending(position.score_without_moves())];
            return Ok(search.analysis().clone());
        }
        // What a new building is worth needs no search, so the poor sites go at once.
        let is_build = |mv: Move| matches!(mv.action(), Some(Action::Build { .. }));
        turns
            .sort_by_cached_key(|&mv| is_build(mv).then(|| search.blend.town(&position.after(mv))));
        thin_out(&mut turns, is_build);
        let wanted = limits.lines.max(1);
        for depth in 1..=limits.depth.unwrap_or(super::MAX_DEPTH).max(1) {
            // The first depth scores every turn exactly, to order them and thin the actions out.
            let exact = if depth == 1 { turns.len() } else { wanted };
            let mut lines = Vec::new();
            let finished = search.rank_turns(position, &turns, depth, exact, &mut lines);
            let finished = Halt::allow_limit(finished)?.is_some();
            turns.sort_by_key(|&mv| lines.iter().take_while(|line| line.pv[0] != mv).count());
            lines.truncate(wanted);
            if finished || lines.len() == wanted {
                search.found.lines = lines;
            }
            search.complete_mates(position, depth)?;
            if !finished {
                break;
            }
            thin_out(&mut turns, |_| true);
            search.found.depth = depth;
            search.time_manager.stage = Stage::Deepening;
            progress(search.analysis());
            let is_decided = search.found.score().is_some_and(Score::is_mate);
            if search.time_manager.has_used(0.5)
                || limits.is_enough(depth, search.fabric.cost.nodes())
                || (search.time_manager.is_timed() && is_decided && depth > 2)
            {
                break;
            }
        }
        Ok(search.analysis().clone())
    }

    /// Any ply may hold an action, so the host walks all but the last. There a core counts the
    /// pieces' moves, and the host adds the actions.
    pub(super) fn perft_with_buildings(
        &mut self,
        position: &Position,
        depth: u8,
    ) -> Result<Perft, EngineError> {
        let mut total = Perft::default();
        if depth <= 1 {
            let report = self.fabric.device.run(&Job::perft(position, depth))?;
            if report.status != Status::Done {
                return Err(EngineError::impossible(position));
            }
            let actions = u64::from(depth) * position.actions().len() as u64;
            total.nodes = u64::from(report.leaves) + actions;
            total.cycles = report.cycles;
            return Ok(total);
        }
        for mv in position.turns() {
            let part = self.perft_with_buildings(&position.after(mv), depth - 1)?;
            total.nodes += part.nodes;
            total.cycles += part.cycles;
        }
        Ok(total)
    }
}

impl SerialSearch<'_> {
    /// Puts the best `wanted` of `turns` into `lines`, best first, as it finds them.
    pub fn rank_turns(
        &mut self,
        position: &Position,
        turns: &[Move],
        depth: u8,
        wanted: usize,
        lines: &mut Vec<Line>,
    ) -> Result<(), Halt> {
        for (index, &mv) in turns.iter().enumerate() {
            let mut try_turn = |depth: u8, window| {
                self.turn(position, mv, window, |search, next, window| {
                    search.reply(next, depth - 1, window)
                })
            };
            let mut window = Window::OPEN;
            if let Some(worst) = lines.get(wanted - 1) {
                window.alpha = worst.score;
                let reduction = u8::from(index >= LATE && depth >= REDUCING_DEPTH);
                if try_turn(depth - reduction, Window::above(window.alpha))?.score <= window.alpha {
                    continue;
                }
            }
            let line = try_turn(depth, window)?;
            lines.push(line);
            lines.sort_by_key(|line| Reverse(line.score));
            lines.truncate(wanted);
        }
        Ok(())
    }

    fn reply(&mut self, position: &Position, depth: u8, window: Window) -> Result<Line, Halt> {
        let mut best = self.job(position, depth, window)?;
        for mv in self.blend.surprises(position) {
            if best.score >= window.beta {
                break;
            }
            let alpha = best.score;
            let line = self.turn(
                position,
                mv,
                Window { alpha, ..window },
                |search, next, window| search.job(next, depth.saturating_sub(1), window),
            )?;
            if line.score > alpha {
                best = line;
            }
        }
        Ok(best)
    }
}

/// Of the actions that are `at_risk`, keeps the first few of each sort.
fn thin_out(turns: &mut Vec<Move>, at_risk: impl Fn(Move) -> bool) {
    let mut sorts = Vec::new();
    turns.retain(|mv| {
        let Some(action) = mv.action().filter(|_| at_risk(*mv)) else {
            return true;
        };
        let building = match action {
            Action::Build { building, .. } => Some(building),
            _ => None,
        };
        let sort = (discriminant(&action), building);
        sorts.push(sort);
        sorts.iter().filter(|&&seen| seen == sort).count() <= KEPT_OF_A_SORT
    });
}
