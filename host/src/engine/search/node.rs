//! A node below the root: one job if it is small, and else fail-hard alpha-beta over its moves.

use cellchess_hdl::job::{Report, Status};
use cellchess_rules::{Move, Position, Score};

use super::table::{Bound, Entry};
use super::window::{Window, before_move};
use super::{Halt, Line, Search};
use crate::engine::MAX_DEPTH;

/// From this many reversible plies on, a stored score may hide the fifty-move rule.
const CLOCK_NEAR_DRAW: u16 = 80;

impl Line {
    pub(super) fn of(report: &Report) -> Self {
        let (score, pv) = (report.score, Vec::from_iter(report.best));
        Self { score, pv }
    }

    pub(super) fn ending(score: Score) -> Self {
        let pv = Vec::new();
        Self { score, pv }
    }
}

impl Search<'_> {
    /// Makes `mv` and searches `depth` more plies. Window and result are the mover's.
    pub(super) fn search_move(
        &mut self,
        position: &Position,
        mv: Move,
        depth: u8,
        window: Window,
    ) -> Result<Line, Halt> {
        self.nodes_left()?;
        self.fabric.cost.host_nodes += 1;
        let next = position.after(mv);
        let mut line = self.below(position, |it| it.node(&next, depth, window.for_reply()))?;
        line.score = before_move(line.score);
        line.pv.insert(0, mv);
        Ok(line)
    }

    /// Asks whether `mv` beats `alpha`: first less `reduction` plies, and if so at full depth.
    pub(super) fn scout(
        &mut self,
        position: &Position,
        mv: Move,
        depth: u8,
        reduction: u8,
        alpha: Score,
    ) -> Result<Line, Halt> {
        let line = self.search_move(position, mv, depth - reduction, Window::above(alpha))?;
        if reduction > 0 && line.score > alpha {
            return self.search_move(position, mv, depth, Window::above(alpha));
        }
        Ok(line)
    }

    fn node(&mut self, position: &Position, depth: u8, window: Window) -> Result<Line, Halt> {
        // 1. Draws by rule, and windows that no mate can reach.
        if self.is_drawn(position) {
            return Ok(Line::ending(window.clamp(Score::DRAW)));
        }
        if window.alpha >= -Score::mated_at(1) {
            return Ok(Line::ending(window.alpha));
        }
        if window.beta <= Score::mated_at(0) {
            return Ok(Line::ending(window.beta));
        }

        // 2. The hash table. Off the principal variation, its answer will do.
        let known = self.table.get(position.key());
        if let Some(entry) = known
            && window.is_null()
            && entry.depth >= depth
            && position.halfmove_clock() < CLOCK_NEAR_DRAW
            && (entry.fails_high(window) || entry.fails_low(window))
        {
            return Ok(Line::ending(window.clamp(entry.score)));
        }

        // 3. The search itself.
        let nodes_before = self.fabric.cost.nodes();
        let line = self.delegate_or_split(position, depth, window, known)?;

        // 4. What was learned.
        let best = line.pv.first().copied();
        if let Some(best) = best {
            self.ordering.reward(position, best, depth);
        }
        self.table.put(Entry {
            key: position.key(),
            depth,
            score: line.score,
            bound: Bound::of(line.score, window),
            best,
            nodes: u32::try_from(self.fabric.cost.nodes() - nodes_before).unwrap_or(u32::MAX),
        });
        Ok(line)
    }

    fn delegate_or_split(
        &mut self,
        position: &Position,
        depth: u8,
        window: Window,
        known: Option<Entry>,
    ) -> Result<Line, Halt> {
        let mut remembered = known.and_then(|entry| entry.best);
        let likely_nodes = known.map_or(0, |entry| entry.nodes_at(depth));
        if depth == 0 || !self.is_worth_splitting(likely_nodes) {
            // Captures alone cannot be split, so they get all the nodes that a job can have.
            let budget = if depth == 0 {
                u64::MAX
            } else {
                self.job_budget()
            };
            let report = self.run_job(position, depth, window, budget)?;
            match report.status {
                Status::Done => return Ok(Line::of(&report)),
                Status::OverBudget if depth > 0 => remembered = report.best.or(remembered),
                _ => return Err(Halt::Limit),
            }
        }
        let promising = !known.is_some_and(|entry| entry.fails_low(window) || entry.best.is_some());
        if promising && self.survives_a_pass(position, depth, window)? {
            return Ok(Line::ending(window.beta));
        }
        self.split(position, depth, window, remembered)
    }

    /// The null move: whether the mover reaches beta even after passing, in a shallower search.
    fn survives_a_pass(
        &mut self,
        position: &Position,
        depth: u8,
        window: Window,
    ) -> Result<bool, Halt> {
        let us = position.side_to_move();
        let game = position.game();
        // With only king and pawns, having to move is often the whole trouble.
        let has_officer = game.kinds().any(|kind| {
            let rules = game.piece(kind);
            !rules.pawn() && !rules.royal() && position.pieces(us, kind) != 0
        });
        if !window.is_null() || window.beta.is_mate() || position.in_check() || !has_officer {
            return Ok(false);
        }
        // Nothing before a pass can be repeated after it.
        let path = std::mem::take(&mut self.path);
        let depth = depth.saturating_sub(4 + depth / 6);
        let reply = self.node(&position.after_pass(), depth, window.for_reply());
        self.path = path;
        Ok(before_move(reply?.score) >= window.beta)
    }

    /// Principal variation search: the first move gets the window, and the rest must earn it.
    fn split(
        &mut self,
        position: &Position,
        depth: u8,
        window: Window,
        remembered: Option<Move>,
    ) -> Result<Line, Halt> {
        let candidates = self.ordering.candidates(position, remembered);
        let in_check = position.in_check();
        if candidates.is_empty() {
            let score = if in_check {
                Score::mated_at(0)
            } else {
                Score::DRAW
            };
            return Ok(Line::ending(window.clamp(score)));
        }
        let reply_depth = self.reply_depth(position, depth);
        let mut best = Line::ending(window.alpha);
        for (index, candidate) in candidates.iter().enumerate() {
            let (mv, alpha) = (candidate.mv, best.score);
            let rest = Window { alpha, ..window };
            let mut line;
            if index == 0 {
                line = self.search_move(position, mv, reply_depth, rest)?;
            } else {
                let reduction = candidate.reduction(depth, index, !window.is_null());
                let reduction = if in_check { 0 } else { reduction };
                line = self.scout(position, mv, reply_depth, reduction, alpha)?;
                if line.score > alpha && !rest.is_null() {
                    line = self.search_move(position, mv, reply_depth, rest)?;
                }
            }
            if line.score > alpha {
                best = line;
            }
            if best.score >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The depth left after a move. Getting out of check costs none, while the line is not too long.
    pub(super) fn reply_depth(&self, position: &Position, depth: u8) -> u8 {
        let plies = self.path.len().saturating_sub(self.game_plies);
        depth - u8::from(!position.in_check() || plies >= MAX_DEPTH.into())
    }
}
