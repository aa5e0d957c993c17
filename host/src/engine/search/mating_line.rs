//! Follows a mate score through to the mate.
//!
//! A mate score is a bound: pruning may have hidden a shorter mate. So the search for each next
//! move asks for a mate at least as short, and where that turns out shorter, the defender's other
//! moves are tried again. The line's own length then gives its score.

use std::rc::Rc;

use cellchess_rules::{Move, Score};

use super::alpha_beta::SearchArgs;
use super::node::Node;
use super::window::{Window, after_move, before_move};
use super::{Line, MAX_DEPTH, Search};

/// How hard to look for the next move.
#[derive(Clone, Copy)]
struct Effort {
    first_depth: u8,
    /// No deeper search starts once the whole search has made this many nodes. A mate that a
    /// repetition spoils would otherwise be sought for ever.
    last_node: u64,
}

impl Search<'_> {
    /// A line that ends in a mate no longer than `score` says. `moves` has the best move first.
    pub(super) async fn mating_line(
        &self,
        at: &Rc<Node>,
        moves: &[Move],
        score: Score,
    ) -> Option<Line> {
        const LEAST_NODES: u64 = 300_000;
        let nodes = self.dispatch.borrow().fabric.cost.nodes();
        let effort = Effort {
            first_depth: 1,
            last_node: nodes + LEAST_NODES.max(2 * nodes),
        };
        self.follow_mate(at, moves, score, effort).await
    }

    async fn follow_mate(
        &self,
        at: &Rc<Node>,
        moves: &[Move],
        score: Score,
        effort: Effort,
    ) -> Option<Line> {
        let mut best = Line::ending(Window::OPEN.alpha);
        for &mv in moves {
            let (mut line, depth) = self.find_mate(at, mv, score, effort).await?;
            if let Some(&reply) = line.pv.get(1).filter(|_| line.score > best.score) {
                let next = at.after(mv);
                let mut replies = next.position.legal_moves();
                replies.sort_by_key(|&other| other != reply);
                let effort = Effort {
                    first_depth: depth.saturating_sub(1).max(1),
                    ..effort
                };
                let rest = self.follow_mate(&next, &replies, after_move(line.score), effort);
                let rest = Box::pin(rest).await?;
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
        Some(best)
    }

    /// Deepens until `mv` shows the mate of `score` or a shorter one, and gives that depth too.
    async fn find_mate(
        &self,
        at: &Rc<Node>,
        mv: Move,
        score: Score,
        effort: Effort,
    ) -> Option<(Line, u8)> {
        let window = Window::mate_within(score);
        for depth in effort.first_depth..=MAX_DEPTH {
            let args = SearchArgs {
                depth,
                window,
                expects_cut_off: false,
                likely_nodes: 0,
            };
            let line = self.search_move(at, mv, args).await;
            if window.holds(line.score) {
                return Some((line, depth));
            }
            if self.dispatch.borrow().fabric.cost.nodes() > effort.last_node {
                break;
            }
        }
        None
    }
}
