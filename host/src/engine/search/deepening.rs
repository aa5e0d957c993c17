//! Iterative deepening: what is done after each depth, and when to stop.

use std::ops::ControlFlow::{self, Break, Continue};

use cellchess_rules::Score;

use super::mate_hunt::MateHunt;
use super::{Analysis, Halt, Line, Search, Stage};

pub(super) struct Deepening<'a> {
    pub last_depth: u8,
    pub hunt: MateHunt,
    progress: &'a mut dyn FnMut(&Analysis),
    before: Analysis,
    instability: f64,
    /// The last depth saw every shorter mate, so the next would search the same tree.
    is_final: bool,
}

impl<'a> Deepening<'a> {
    pub fn new(last_depth: u8, progress: &'a mut dyn FnMut(&Analysis)) -> Self {
        Self {
            last_depth,
            hunt: MateHunt::default(),
            progress,
            before: Analysis::default(),
            instability: 0.0,
            is_final: false,
        }
    }

    pub fn run(&mut self, search: &mut Search) -> Result<(), Halt> {
        if search.suits_whole_jobs() && search.deepen_whole_root(self)?.is_break() {
            return Ok(());
        }
        let is_watched = search.limits().clock.is_none() && search.limits().is_wall_time();
        for depth in search.found.depth + 1..=self.last_depth {
            if !self.is_final {
                self.hunt.run(search)?;
                search.search_root_by_moves(depth)?;
                search.complete_mates()?;
            }
            search.found.depth = depth;
            if is_watched {
                search.complete_variations()?;
            }
            if self.finish(search, depth).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Tells of a depth that has its lines, and says whether another is wanted.
    pub fn finish(&mut self, search: &mut Search, depth: u8) -> ControlFlow<()> {
        search.found.depth = depth;
        search.dispatch.time_manager.stage = Stage::Deepening;
        if let Some(watch) = &search.limits().watch {
            watch.change(|it| (it.depth, it.current) = (depth + 1, None));
        }
        let now = search.analysis();
        (self.progress)(&now);

        // A new best move or a falling score earns more time, for a depth or two.
        let fell = self.before.score().zip(now.score());
        let fell = fell.is_some_and(|(before, now)| now.get() < before.get() - 25);
        self.instability =
            self.instability / 2.0 + f64::from(fell || self.before.best() != now.best());
        let share = match search.moves.len() {
            0 => return Break(()),
            1 => 0.0,
            _ => 0.5 + 0.4 * self.instability,
        };
        let time_manager = &search.dispatch.time_manager;
        let is_settled = mate_is_settled(&now);
        if depth == self.last_depth
            || time_manager.has_used(share)
            || time_manager.limits.is_enough(depth, now.cost.nodes())
            || time_manager.is_timed() && is_settled
        {
            return Break(());
        }
        let is_whole = |line: &Line| line.ends_in_mate(&search.root.position);
        self.is_final =
            is_settled && now.lines == self.before.lines && now.lines.iter().all(is_whole);
        self.before = now;
        Continue(())
    }
}

/// Whether every line is a mate so short that even a reduced search has seen past it.
fn mate_is_settled(found: &Analysis) -> bool {
    found.lines.iter().all(|line| {
        let plies = Score::MATE.get() - line.score.get().abs();
        plies <= i16::from(found.depth / 2)
    })
}
