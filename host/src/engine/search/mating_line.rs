//! Follows a mate score through to the mate.
//!
//! A mate score is a bound: pruning may have hidden a shorter mate. So the search for each next
//! move asks for a mate at least as short, and where that turns out shorter, the defender's other
//! moves are tried again. The line's own length then gives its score.

use cellchess_protocol::job::MAX_DEPTH;
use std::cmp::Reverse;
use std::rc::Rc;

use cellchess_rules::{Move, Score};

use super::host_plies::captures_first;
use super::node::Node;
use super::window::{Window, after_move, before_move};
use super::{EngineError, Halt, Line, Search, Stage};

/// How hard to look for the next move.
#[derive(Clone, Copy)]
struct Effort {
    first_depth: u8,
    /// No deeper search starts once the whole search has made this many nodes. A mate that a
    /// repetition spoils would otherwise be sought for ever.
    last_node: u64,
}

impl Search<'_> {
    /// Lengthens each line with a mate score to its mate, as far as the limits allow.
    pub(super) fn complete_mates(&mut self) -> Result<(), EngineError> {
        const LEAST_NODES: u64 = 300_000;
        self.dispatch.time_manager.stage = Stage::FillingPv;
        let root = self.root.clone();
        for rank in 0..self.found.lines.len() {
            let (lines, line) = (&self.found.lines, &self.found.lines[rank]);
            if !line.score.is_mate() || line.ends_in_mate(&root.position) {
                continue;
            }
            let first = line
                .pv
                .first()
                .ok_or_else(|| EngineError::impossible(&root.position))?;
            let heads_no_line = |mv: &&Move| lines.iter().all(|line| line.pv.first() != Some(mv));
            let moves = [first]
                .into_iter()
                .chain(self.moves.iter().filter(heads_no_line));
            let effort = Effort {
                first_depth: 1,
                last_node: self.nodes() + LEAST_NODES.max(2 * self.nodes()),
            };
            let whole =
                self.follow_mate(&root, &Vec::from_iter(moves.copied()), line.score, effort);
            if let Some(whole) = Halt::allow_limit(whole)? {
                self.found.lines[rank] = whole;
            }
        }
        self.found.lines.sort_by_key(|line| Reverse(line.score));
        let leaders = self
            .found
            .lines
            .iter()
            .filter_map(|line| line.pv.first().copied());
        Vec::from_iter(leaders.rev())
            .into_iter()
            .for_each(|mv| self.promote(mv));
        Ok(())
    }

    /// A line that ends in a mate no longer than `score` says. `moves` has the best move first.
    fn follow_mate(
        &mut self,
        at: &Rc<Node>,
        moves: &[Move],
        score: Score,
        effort: Effort,
    ) -> Result<Line, Halt> {
        let mut best = Line::ending(Window::OPEN.alpha);
        for &mv in moves {
            let (mut line, depth) = self.find_mate(at, mv, score, effort)?;
            if line.score > best.score && !line.ends_in_mate(&at.position) {
                let next = at.after(mv);
                let mut replies = captures_first(&next.position);
                replies.sort_by_key(|reply| Some(reply) != line.pv.get(1));
                let first_depth = depth.saturating_sub(1).max(1);
                let effort = Effort {
                    first_depth,
                    ..effort
                };
                let rest = self.follow_mate(&next, &replies, after_move(line.score), effort)?;
                line.score = before_move(rest.score);
                line.pv.splice(1.., rest.pv);
            }
            if line.score > best.score {
                best = line;
            }
            // The attacker's first move always gets here. So does a defence as long as promised.
            if best.score >= score {
                break;
            }
        }
        Ok(best)
    }

    /// Deepens until `mv` shows the mate of `score` or a shorter one, and gives that depth too.
    fn find_mate(
        &mut self,
        at: &Rc<Node>,
        mv: Move,
        score: Score,
        effort: Effort,
    ) -> Result<(Line, u8), Halt> {
        let window = Window::mate_within(score);
        for depth in effort.first_depth..=MAX_DEPTH {
            let line = self.search_move(at, mv, depth, window)?;
            if window.holds(line.score) {
                return Ok((line, depth));
            } else if self.nodes() > effort.last_node {
                break;
            }
        }
        Err(Halt::Limit)
    }
}
