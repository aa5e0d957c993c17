use std::{sync::atomic::AtomicBool, time::Duration};

use anyhow::Context;
use cellchess::engine::{Analysis, Engine, Level, Limits};
use cellchess_rules::{History, Move};

/// The machine as a player.
pub struct Opponent {
    pub engine: Engine,
    /// With none, it searches as deep as its time allows.
    pub level: Option<Level>,
    pub movetime: Duration,
}

impl Opponent {
    /// Its move in a game that has not ended, and the search behind it.
    pub fn choose(
        &mut self,
        history: &History,
        stop: &AtomicBool,
        progress: impl FnMut(&Analysis),
    ) -> anyhow::Result<(Move, Analysis)> {
        let limits = Limits::default().movetime(self.movetime);
        let (position, earlier) = (history.position(), history.earlier());
        let found = match self.level {
            Some(level) => {
                self.engine
                    .choose(level, history, Some(self.movetime), stop, progress)?
            }
            None => self
                .engine
                .search(position, earlier, &limits, stop, progress)?,
        };
        let best = found
            .best()
            .context("the fabric found no move; run `cellchess selftest`")?;
        Ok((best, found))
    }
}
