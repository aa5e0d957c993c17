//! The beam search: the fabric lists each position's moves and scores them, and only the best few
//! are followed.

use std::{cmp::Reverse, sync::atomic::AtomicBool};

use cellchess_rules::Position;

use super::fabric::Halt;
use super::judge::{Judge, ending};
use super::search::window::Window;
use super::watch::Stage;
use super::{Analysis, Engine, EngineError, Limits, Line};

const WIDTH: usize = 5;
const LAYERS: u8 = 3;

impl Engine {
    /// Adds a layer at a time, so that there is a move to play whenever time ends.
    pub(super) fn beam(
        &mut self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let mut judge = Judge::new(self, position, earlier, limits, stop)?;
        judge.found.unscored = judge.fabric.moves(position)?.first().copied();
        for layers in 1..=LAYERS {
            let Some(line) = Halt::allow_limit(judge.follow_beam(position, layers))? else {
                break;
            };
            (judge.found.lines, judge.found.depth) = (vec![line], layers);
            judge.watch.stage = Stage::Deepening;
            progress(judge.analysis());
        }
        Ok(judge.analysis().clone())
    }
}

impl Judge<'_> {
    fn follow_beam(&mut self, position: &Position, layers: u8) -> Result<Line, Halt> {
        let mut lines = self.best_few(position)?;
        for line in lines.iter_mut().filter(|_| layers > 1) {
            *line = self.turn(position, line.pv[0], Window::OPEN, |judge, next, _| {
                judge.follow_beam(next, layers - 1)
            })?;
        }
        let best = lines.into_iter().min_by_key(|line| Reverse(line.score));
        Ok(best.unwrap_or_else(|| ending(position.score_without_moves())))
    }

    /// The best moves, each by the fabric's score once the captures after it have played out.
    fn best_few(&mut self, position: &Position) -> Result<Vec<Line>, Halt> {
        let mut lines = Vec::new();
        for mv in self.fabric.moves(position)? {
            let settled = |judge: &mut Self, next: &Position, window| judge.job(next, 0, window);
            lines.push(self.turn(position, mv, Window::OPEN, settled)?);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(WIDTH);
        Ok(lines)
    }
}
