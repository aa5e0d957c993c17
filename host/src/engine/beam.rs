//! The beam search: the fabric lists each position's moves and scores them, and only the best few
//! are followed.

use std::{cmp::Reverse, sync::atomic::AtomicBool};

use cellchess_rules::Position;

use super::fabric::Halt;
use super::search::window::Window;
use super::serial_search::SerialSearch;
use super::time_manager::Stage;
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
        let mut search = SerialSearch::new(self, position, earlier, limits, stop)?;
        for layers in 1..=LAYERS {
            let Some(line) = Halt::allow_limit(search.follow_beam(position, layers))? else {
                break;
            };
            (search.found.lines, search.found.depth) = (vec![line], layers);
            search.complete_mates(position, layers)?;
            search.time_manager.stage = Stage::Deepening;
            progress(search.analysis());
        }
        let found = search.analysis().clone();
        self.with_first_depth(position, earlier, limits, found)
    }
}

impl SerialSearch<'_> {
    fn follow_beam(&mut self, position: &Position, layers: u8) -> Result<Line, Halt> {
        let mut lines = self.best_few(position)?;
        for line in lines.iter_mut().filter(|_| layers > 1) {
            *line = self.turn(position, line.pv[0], Window::OPEN, |search, next, _| {
                search.follow_beam(next, layers - 1)
            })?;
        }
        let best = lines.into_iter().min_by_key(|line| Reverse(line.score));
        Ok(best.unwrap_or_else(|| Line::ending(position.score_without_moves())))
    }

    /// The best moves, each by the fabric's score once the captures after it have played out.
    fn best_few(&mut self, position: &Position) -> Result<Vec<Line>, Halt> {
        let mut lines = Vec::new();
        for mv in self.fabric.moves(position)? {
            let settled = |search: &mut Self, next: &Position, window| search.job(next, 0, window);
            lines.push(self.turn(position, mv, Window::OPEN, settled)?);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(WIDTH);
        Ok(lines)
    }
}
