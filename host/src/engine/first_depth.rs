//! Depth 1 always finishes, so that no move is played unsearched.

use std::sync::atomic::AtomicBool;

use cellchess_rules::Position;

use super::fabric::Halt;
use super::serial_search::SerialSearch;
use super::{Analysis, Engine, EngineError, Limits, Line};

impl Engine {
    /// What was `found`, or depth 1 if a limit ended the search before that.
    pub(super) fn with_first_depth(
        &mut self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
        mut found: Analysis,
    ) -> Result<Analysis, EngineError> {
        if found.depth > 0 {
            return Ok(found);
        }
        let (no_limits, never) = (Limits::default(), AtomicBool::new(false));
        let mut search = SerialSearch::new(self, position, earlier, &no_limits, &never)?;
        search.must_finish = true;
        let mut turns = search.fabric.moves(position)?;
        limits.keep_chosen(&mut turns);
        found.lines.clear();
        let wanted = limits.lines.max(1);
        Halt::allow_limit(search.rank_turns(position, &turns, 1, wanted, &mut found.lines))?;
        if turns.is_empty() {
            found.lines = vec![Line::ending(position.score_without_moves())];
        }
        let spent = search.analysis();
        found.cost += spent.cost;
        found.elapsed += spent.elapsed;
        found.depth = 1;
        Ok(found)
    }
}
