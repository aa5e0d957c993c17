//! The first ply: one depth of iterative deepening, for each line that was asked for.

use std::cmp::Reverse;

use cellchess_hdl::job::Status;
use cellchess_rules::Position;

use super::ordering::Candidate;
use super::table::Bound;
use super::window::Window;
use super::{Halt, Limits, Line, Search};

/// Half the width of the first aspiration window, in centipawns.
const ASPIRATION: i16 = 24;
/// Shallower scores swing too much to aim at.
const ASPIRATION_DEPTH: u8 = 5;

struct RootMove {
    candidate: Candidate,
    /// The size of its last search. A move that was hard to refute may be the next best.
    nodes: u64,
    has_led: bool,
}

pub(super) struct Root {
    pub position: Position,
    /// The moves to choose from, best first.
    moves: Vec<RootMove>,
    lines: usize,
    /// Whether one job can search the whole position. A core finds one line among all the moves,
    /// and does not know of old repetitions or dead positions.
    fits_a_job: bool,
    last_depth_nodes: u64,
}

impl Root {
    pub fn new(search: &mut Search, position: &Position, limits: &Limits) -> Self {
        let remembered = search.table.get(position.key());
        let remembered = remembered.and_then(|entry| entry.best);
        let candidates = search.ordering.candidates(position, remembered);
        let mut chosen = Vec::from_iter(candidates.iter().map(|candidate| candidate.mv));
        limits.keep_chosen(&mut chosen);
        let lines = limits.lines.min(chosen.len()).max(1);
        let can_draw = search.below(position, |search| {
            chosen
                .iter()
                .any(|&mv| search.is_drawn(&position.after(mv)))
        });
        Self {
            position: position.clone(),
            fits_a_job: lines == 1 && chosen.len() == candidates.len() && !can_draw,
            moves: (candidates.into_iter())
                .filter(|candidate| chosen.contains(&candidate.mv))
                .map(|candidate| RootMove {
                    candidate,
                    nodes: 0,
                    has_led: false,
                })
                .collect(),
            lines,
            last_depth_nodes: 0,
        }
    }

    pub fn choices(&self) -> usize {
        self.moves.len()
    }

    /// Brings the move at `index` forward to `place`, keeping the order of the others.
    fn promote(&mut self, index: usize, place: usize) {
        self.moves[index].has_led = true;
        self.moves[place..=index].rotate_right(1);
    }
}

impl Search<'_> {
    /// Searches every line to `depth`.
    pub(super) fn iterate(&mut self, root: &mut Root, depth: u8) -> Result<(), Halt> {
        let nodes_before = self.fabric.cost.nodes();
        let mut lines = Vec::new();
        for place in 0..root.lines {
            lines.push(self.aspire(root, depth, place)?);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        self.found.lines = lines;

        root.last_depth_nodes = self.fabric.cost.nodes() - nodes_before;
        let order = |mv: &RootMove| Reverse(if mv.has_led { u64::MAX } else { mv.nodes });
        root.moves.sort_by_key(order);
        Ok(())
    }

    /// Finds the line for `place` in a window around its last score, widened until it holds.
    fn aspire(&mut self, root: &mut Root, depth: u8, place: usize) -> Result<Line, Halt> {
        let guess = self.found.lines.get(place).map(|line| line.score);
        let guess = guess.filter(|_| depth >= ASPIRATION_DEPTH);
        let (mut below, mut over) = (ASPIRATION, ASPIRATION);
        loop {
            let window = guess.map_or(Window::OPEN, |guess| Window::around(guess, below, over));
            let line = match self.root_as_job(root, depth, window)? {
                Some(line) => line,
                None => self.root_by_moves(root, depth, window, place)?,
            };
            match Bound::of(line.score, window) {
                Bound::Exact => return Ok(line),
                _ if window == Window::OPEN => {
                    return Err(super::EngineError::impossible(&root.position).into());
                }
                Bound::AtMost => below = below.saturating_mul(3),
                Bound::AtLeast => over = over.saturating_mul(3),
            }
        }
    }

    /// Gives the whole position to a core, unless it is too big.
    fn root_as_job(
        &mut self,
        root: &mut Root,
        depth: u8,
        window: Window,
    ) -> Result<Option<Line>, Halt> {
        root.fits_a_job &= !self.is_root_worth_splitting(2 * root.last_depth_nodes);
        if !root.fits_a_job {
            return Ok(None);
        }
        let report = self.run_job(&root.position, depth, window, self.job_budget())?;
        let is_best = |mv: &RootMove| Some(mv.candidate.mv) == report.best;
        if let Some(index) = root.moves.iter().position(is_best) {
            root.promote(index, 0);
            self.found.unscored = report.best;
        }
        match report.status {
            Status::Done => {
                let line = Line::of(&report);
                self.keep_in_case_time_ends(root, &line);
                Ok(Some(line))
            }
            Status::OverBudget => {
                root.fits_a_job = false;
                Ok(None)
            }
            Status::Aborted => Err(Halt::Limit),
        }
    }

    /// Searches the moves from `place` on; those before it head better lines.
    fn root_by_moves(
        &mut self,
        root: &mut Root,
        depth: u8,
        window: Window,
        place: usize,
    ) -> Result<Line, Halt> {
        let position = &root.position.clone();
        let reply_depth = self.reply_depth(position, depth);
        let mut best = Line::ending(window.alpha);
        for index in place..root.moves.len() {
            let candidate = root.moves[index].candidate;
            let (mv, alpha) = (candidate.mv, best.score);
            let nodes_before = self.fabric.cost.nodes();
            let mut worth_the_window = index == place;
            if !worth_the_window {
                let reduction = candidate.reduction(depth, index - place, true);
                let reduction = if position.in_check() { 0 } else { reduction };
                let line = self.scout(position, mv, reply_depth, reduction, alpha)?;
                worth_the_window = line.score > alpha;
                if worth_the_window {
                    self.keep_in_case_time_ends(root, &line);
                }
            }
            if worth_the_window {
                let line =
                    self.search_move(position, mv, reply_depth, Window { alpha, ..window })?;
                if line.score > alpha {
                    best = line;
                }
                self.keep_in_case_time_ends(root, &best);
            }
            root.moves[index].nodes = self.fabric.cost.nodes() - nodes_before;
            if best.score > alpha {
                root.promote(index, place);
            }
            if best.score >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// Makes `line` the answer of an unfinished depth. Several lines must all be of one depth.
    fn keep_in_case_time_ends(&mut self, root: &Root, line: &Line) {
        if root.lines > 1 {
            self.found.unscored = self.found.unscored.or(line.pv.first().copied());
        } else if !line.pv.is_empty() {
            self.found.lines = vec![line.clone()];
        }
    }
}
