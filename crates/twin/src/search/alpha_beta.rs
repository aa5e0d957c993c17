//! A node of the principal variation search: all that comes before its moves, and after them.

use cellchess_protocol::job::Features;

use super::node::{Node, bound_of};
use super::{Search, is_mate, mated_at};
use crate::array::{Move, Sort};
use crate::events::Event;
use crate::memory::Entry;
use crate::port::Stop;

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub struct Call {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// It is expected to fail high.
    pub is_cut_node: bool,
    /// A move to leave out, to see whether it is singular.
    pub excluded: Move,
}

impl Call {
    pub fn new(alpha: i32, beta: i32, depth: i32) -> Self {
        Self {
            alpha,
            beta,
            depth,
            is_cut_node: false,
            excluded: Move::NONE,
        }
    }

    /// A null window, which asks only whether the score reaches `beta`.
    pub fn scout(beta: i32, depth: i32, is_cut_node: bool) -> Self {
        Self {
            is_cut_node,
            ..Self::new(beta - 1, beta, depth)
        }
    }
}

/// What a node knows before its first move.
pub struct Outset {
    pub is_pv: bool,
    pub entry: Option<Entry>,
    pub table_move: Move,
    /// None in check.
    pub static_eval: Option<i32>,
    /// That evaluation is better than at the mover's last turn.
    pub is_improving: bool,
    /// Its moves may be pruned. With only king and pawns, or in a drawish ending, too many matter.
    pub prunes: bool,
    /// The core can keep the noisy moves that it listed early.
    pub keeps_list: bool,
}

impl Search<'_> {
    /// Fail-soft: a score outside the window is a bound on the true one.
    pub(super) fn search(&mut self, node: &Node, mut call: Call) -> Result<i32, Stop> {
        let (board, ply, policy) = (node.board, node.ply, self.policy);
        let (is_pv, is_whole) = (call.beta - call.alpha > 1, call.excluded == Move::NONE);
        if call.depth <= 0 || self.is_out_of_room(node) {
            return self.quiesce(node, call.alpha, call.beta);
        }
        self.variations[ply].clear();

        // 1. The end of the game, and mate distance pruning.
        if let Some(score) = self.score_by_rule(node, is_pv) {
            return Ok(score);
        } else if ply > 0 {
            call.alpha = call.alpha.max(mated_at(ply));
            call.beta = call.beta.min(-mated_at(ply + 1) + i32::from(is_pv));
            if call.alpha >= call.beta {
                return Ok(call.alpha);
            }
        }
        let Call {
            alpha, beta, depth, ..
        } = call;

        // 2. The transposition table.
        let entry = if is_whole { self.probe(node) } else { None };
        if let Some(entry) = entry.filter(|it| !is_pv && ply > 0 && it.cuts_off(node, depth, beta))
        {
            return Ok(entry.score);
        }
        let stored = entry.map(|it| it.mv).filter(|&mv| mv != Move::NONE);
        self.events.count(Event::List, stored.iter().len());
        let table_move = stored.filter(|&mv| self.array.confirms(board, mv));

        // 3. The static evaluation. A stored bound that is tighter stands in for it in pruning.
        let evaluation = (!node.in_check).then(|| self.evaluate(board));
        let static_eval = evaluation.map(|it| it.score);
        self.frames[ply].eval = static_eval;
        self.frames[ply + 1].killer = Move::NONE;
        let is_improving = ply >= 2 && static_eval > self.frames[ply - 2].eval;
        let is_drawish = evaluation.is_some_and(|it| it.is_drawish);
        let pawns_and_royals = board.of_kinds(self.array.rules.pawns | self.array.rules.royals);
        let has_pieces = board.own() & !pawns_and_royals != 0;

        let boards_made = self.events.of(Event::Make);

        if let Some(static_eval) = static_eval
            && !(is_pv || is_drawish || is_mate(beta))
            && is_whole
        {
            let eval = entry
                .filter(|it| it.settles(static_eval) && !is_mate(it.score))
                .map_or(static_eval, |it| it.score);

            // 4. Reverse futility pruning: so far ahead that no reply will matter.
            let margin = i32::from(policy.reverse_futility) * (depth - i32::from(is_improving));
            if self.uses(Features::FUTILITY)
                && depth <= policy.reverse_futility_depth.into()
                && eval >= beta + margin
            {
                return Ok((eval + beta) >> 1);
            }

            // 5. Razoring: so far behind that only a capture could help.
            if self.uses(Features::FUTILITY)
                && depth <= policy.razoring_depth.into()
                && eval + i32::from(policy.razoring) * depth < alpha
            {
                let score = self.look_again(node, Call::new(alpha, beta, 0))?;
                if score <= alpha {
                    return Ok(score);
                }
            }

            // 6. The null move: still ahead after passing, in a shallower search.
            if self.uses(Features::NULL_MOVE)
                && depth >= policy.null_move_depth.into()
                && eval >= beta
                && has_pieces
                && (ply == 0 || self.frames[ply - 1].continuations.is_some())
            {
                let sixteenths =
                    i32::from(policy.null_move_base) + i32::from(policy.null_move_growth) * depth;
                let surplus = ((eval - beta) / i32::from(policy.null_move_surplus)).min(3);
                let passed = self.make_null_move(node);
                let child = self.enter(&passed, ply + 1);
                let reply = Call::scout(
                    1 - beta,
                    depth - sixteenths / 16 - surplus,
                    !call.is_cut_node,
                );
                let score = -self.search(&child, reply)?;
                if score >= beta {
                    return Ok(if is_mate(score) { beta } else { score });
                }
            }
        }

        // 7. Internal iterative reduction: with no move to try first, a full search is not worth it.
        if self.uses(Features::REDUCTIONS | Features::HASH)
            && depth >= policy.iir_depth.into()
            && table_move.is_none()
            && is_whole
            && (is_pv || call.is_cut_node)
        {
            call.depth -= 1;
        }

        // 8 to 14. The moves.
        let outset = Outset {
            is_pv,
            entry,
            table_move: table_move.unwrap_or_default(),
            static_eval,
            is_improving,
            keeps_list: stored.is_none() && is_whole && self.events.of(Event::Make) == boards_made,
            prunes: self.uses(Features::FUTILITY) && ply > 0 && has_pieces && !is_drawish,
        };
        let Some((score, mv)) = self.try_moves(node, call, &outset)? else {
            return Ok(if is_whole {
                self.score_without_moves(node)
            } else {
                alpha
            });
        };

        // 15. Store the result, and correct the evaluation of positions like this one.
        if is_whole {
            let (bound, depth) = (bound_of(score, beta, mv), call.depth);
            self.store(
                node,
                Entry {
                    score,
                    bound,
                    depth,
                    mv,
                },
                entry,
            );
            if let Some(static_eval) = static_eval
                && bound.settles(score, static_eval + 1)
                && !(is_mate(score) || is_drawish)
                && self.uses(Features::DRAWS)
                && (mv == Move::NONE || self.array.sort(board, mv) == Sort::Quiet)
            {
                let bonus =
                    ((score - static_eval) * depth * i32::from(policy.correction_rate)) >> 6;
                self.memory.corrections.update(board, bonus);
            }
        }
        Ok(score)
    }
}
