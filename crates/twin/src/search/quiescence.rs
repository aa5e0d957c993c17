//! Past the horizon, only noisy moves are tried, and the answers to a check.

use cellchess_protocol::job::Features;

use super::move_picker::{MovePicker, Picked};
use super::node::Node;
use super::{LEAST_MATE, Search, is_mate, mated_at};
use crate::array::Move;
use crate::memory::{Bound, Entry};
use crate::port::Stop;

impl Search<'_> {
    pub(super) fn quiesce(&mut self, node: &Node, mut alpha: i32, beta: i32) -> Result<i32, Stop> {
        let (board, ply, is_pv) = (node.board, node.ply, beta - alpha > 1);
        self.variations[ply].clear();

        // 1. The end of the game, or of the core's room. Nor can a move mate sooner than the next ply.
        if let Some(score) = self.score_by_rule(node, is_pv) {
            return Ok(score);
        } else if self.is_out_of_room(node) {
            return Ok(self.evaluate(board).score);
        } else if alpha >= -mated_at(ply + 1) {
            return Ok(alpha);
        }

        // 2. The transposition table.
        let entry = self.probe(node);
        if let Some(entry) = entry.filter(|it| !is_pv && it.cuts_off(node, 0, beta)) {
            return Ok(entry.score);
        }

        // 3. Stand pat. In a drawish ending a stored bound would feed on itself, so it is not used.
        let eval = (!node.in_check).then(|| self.evaluate(board));
        let mut best = match (eval, entry) {
            (None, _) => mated_at(ply),
            (Some(eval), Some(entry))
                if entry.settles(eval.score) && !is_mate(entry.score) && !eval.is_drawish =>
            {
                entry.score
            }
            (Some(eval), _) => eval.score,
        };
        if best >= beta {
            return Ok(best);
        }
        alpha = alpha.max(best);

        let mut picker = MovePicker::for_quiescence(self, node.in_check);
        let (mut best_move, mut tried) = (Move::NONE, 0);
        while let Some(Picked { mv, .. }) = picker.next(self, node) {
            // 4. Once a move has escaped mate, prune those that cannot reach alpha or that lose material.
            if best > -LEAST_MATE {
                if let Some(eval) =
                    eval.filter(|it| self.uses(Features::FUTILITY) && !it.is_drawish)
                {
                    let margin = i32::from(self.policy.quiescence_futility);
                    let hope = eval.score + margin + self.array.gain(board, mv, self.values);
                    if hope <= alpha {
                        best = best.max(hope.min(LEAST_MATE - 1));
                        continue;
                    } else if tried >= self.policy.quiescence_moves {
                        break;
                    }
                }
                if !self.exchange_holds(board, mv, 0) {
                    continue;
                }
            }

            // 5. Make the move and search it.
            let Some(next) = self.make(node, mv)? else {
                continue;
            };
            let child = self.enter(&next, ply + 1);
            let score = -self.quiesce(&child, -beta, -alpha)?;
            (best, tried) = (best.max(score), tried + 1);
            picker.skips_quiets |= best > -LEAST_MATE;
            if score > alpha {
                (alpha, best_move) = (score, mv);
                self.raise_alpha(ply, mv, is_pv);
            }
            if score >= beta {
                break;
            }
        }
        picker.finish(self);

        // 6. Store the result.
        let bound = if best >= beta {
            Bound::Lower
        } else {
            Bound::Upper
        };
        self.store(
            node,
            Entry {
                score: best,
                bound,
                depth: 0,
                mv: best_move,
            },
            entry,
        );
        Ok(best)
    }
}
