//! A node's moves: which are pruned, extended and reduced, and what a cut-off teaches.

use std::iter::once;
use std::ops::ControlFlow::{self, Break, Continue};

use cellchess_protocol::Policy;
use cellchess_protocol::job::Features;
use cellchess_protocol::search::{MOST_BLAMED, logarithm};

use super::alpha_beta::{Call, Outset};
use super::move_picker::{MovePicker, Picked, Stage};
use super::node::Node;
use super::{INFINITE, LEAST_MATE, Search, is_mate};
use crate::array::{Move, Sort};
use crate::events::Event;
use crate::memory::Bound;
use crate::port::Stop;

/// A reduction is counted in 64ths of a ply.
const PLY_SHIFT: u32 = 6;
/// A node counts no more of its moves.
const MOST_SEEN: i32 = 254;

/// By depth and the move's number: the reduction before its terms.
pub struct Reductions([[i16; 64]; 64]);

impl Reductions {
    pub fn new(policy: &Policy) -> Self {
        let growth = |depth, moves| {
            (i32::from(policy.reduction_growth) * logarithm(depth) * logarithm(moves) + 2048) >> 12
        };
        Self(std::array::from_fn(|depth| {
            std::array::from_fn(|moves| policy.reduction_base + growth(depth, moves) as i16)
        }))
    }

    fn at(&self, depth: i32, number: i32) -> i32 {
        self.0[depth.min(63) as usize & 63][number.min(63) as usize & 63].into()
    }
}

/// A move whose turn has come.
struct Candidate {
    mv: Move,
    is_quiet: bool,
    /// A quiet move whose own man checks.
    is_check: bool,
    stage: Stage,
    /// From 1.
    number: i32,
    history: i32,
}

impl Search<'_> {
    /// The best score, and the last move that beat alpha, if any did. None if there is no move.
    #[inline]
    pub(super) fn try_moves(
        &mut self,
        node: &Node,
        mut call: Call,
        outset: &Outset,
    ) -> Result<Option<(i32, Move)>, Stop> {
        let mut picker = MovePicker::new(self, outset, call.excluded);
        let (mut best, mut best_move, mut seen) = (-INFINITE, Move::NONE, 0);
        let (mut tried, mut tried_count) = ([Move::NONE; MOST_BLAMED], 0);

        while let Some(Picked {
            mv,
            sort,
            stage,
            place,
            history,
            is_check,
        }) = picker.next(self, node)
        {
            seen = seen.min(MOST_SEEN);
            let is_quiet = sort == Sort::Quiet;
            let number = place.unwrap_or(seen) + 1;
            let candidate = Candidate {
                mv,
                is_quiet,
                is_check,
                stage,
                number,
                history,
            };

            // 8. Once a move has escaped mate, prune late ones without making them.
            if outset.prunes && best > -LEAST_MATE && stage != Stage::Deferred {
                picker.skips_quiets |=
                    is_quiet && !is_check && self.ends_quiets(call, outset, &candidate);
                if is_quiet && picker.skips_quiets
                    || self.loses_too_much(node, &mut picker, call, &candidate)
                {
                    seen += 1;
                    continue;
                }
            }

            // 9. Leave for later a move that another search is inside, as in ABDADA.
            let (memory, least_depth) = (self.memory, self.policy.defer_depth.into());
            let is_shared =
                (1..=call.depth).contains(&least_depth) && number > 1 && place.is_none();
            let mark = is_shared
                .then(|| memory.mark(node.key ^ u64::from(mv.0) ^ (call.depth as u64) << 16));
            if let Some(None) = mark {
                picker.defer(self, mv, history, seen);
                seen += 1;
                continue;
            }

            // 10. Extend the table's move if it is singular.
            let extension = match self.singular_extension(node, call, outset, stage)? {
                Continue(plies) => plies,
                Break(score) => {
                    picker.finish(self);
                    return Ok(Some((score, Move::NONE)));
                }
            };

            // 11. Make the move.
            let Some(board) = self.make(node, mv)? else {
                continue;
            };
            let child = self.enter(&board, node.ply + 1);
            self.frames[child.ply].double_extensions += i16::from(extension == 2);
            seen = seen.max(number);

            // 12. Search it: with a null window unless it is the first, and less deeply if it is late.
            let Call {
                alpha,
                beta,
                is_cut_node,
                ..
            } = call;
            let mut depth = call.depth - 1 + extension;
            let mut score = alpha + 1;
            let mut needs_scout = number > 1 || !outset.is_pv;
            if let Some(reduction) = self.reduction(node, &child, call, outset, &candidate) {
                let reduced = (depth - reduction).clamp(1, depth);
                score = -self.search(&child, Call::scout(-alpha, reduced, true))?;
                if score > alpha && reduced < depth {
                    let is_surprise =
                        score > best + i32::from(self.policy.deeper_margin) + 2 * depth;
                    depth += i32::from(is_surprise) - i32::from(score < best + depth);
                }
                needs_scout = score > alpha && reduced < depth;
            }
            if needs_scout {
                score = -self.search(&child, Call::scout(-alpha, depth, !is_cut_node))?;
            }
            if score > alpha && outset.is_pv {
                score = -self.search(&child, Call::new(-beta, -alpha, depth))?;
            }
            drop(mark);

            // 13. Raise alpha.
            best = best.max(score);
            if score > alpha {
                (call.alpha, best_move) = (score, mv);
                self.raise_alpha(node.ply, mv, outset.is_pv);
            }

            // 14. Learn from a cut-off.
            if score >= beta {
                self.learn(node, &mut picker, call.depth, mv, &tried[..tried_count]);
                break;
            } else if number <= MOST_BLAMED as i32 {
                tried[tried_count] = mv;
                tried_count += 1;
            }
        }
        picker.finish(self);
        Ok((best > -INFINITE).then_some((best, best_move)))
    }

    /// The depth that a move is likely to get, by which it is pruned.
    #[inline]
    fn reduced_depth(&self, depth: i32, it: &Candidate) -> i32 {
        (depth - (self.reductions.at(depth, it.number) >> PLY_SHIFT) + it.history / 8192).max(0)
    }

    /// Late move, futility and history pruning. Quiet moves come best first, so each ends them all.
    #[inline]
    fn ends_quiets(&self, call: Call, outset: &Outset, it: &Candidate) -> bool {
        let (policy, depth, reduced) =
            (self.policy, call.depth, self.reduced_depth(call.depth, it));
        let last =
            (i32::from(policy.late_moves_base) + depth * depth) >> u8::from(!outset.is_improving);
        let is_futile = |eval: i32| eval + i32::from(policy.futility) * (reduced + 1) <= call.alpha;
        it.number > last
            || reduced <= policy.futility_depth.into() && outset.static_eval.is_some_and(is_futile)
            || depth <= policy.history_pruning_depth.into()
                && it.history < -i32::from(policy.history_pruning) * depth
    }

    /// Pruning by static exchange evaluation.
    #[inline]
    fn loses_too_much(
        &mut self,
        node: &Node,
        picker: &mut MovePicker,
        call: Call,
        it: &Candidate,
    ) -> bool {
        let ends = 1 << it.mv.from() | 1 << it.mv.to();
        let allowed = match it.stage {
            _ if call.depth > self.policy.exchange_pruning_depth.into() => return false,
            // A move that stays out of the enemy's lines, at both ends, cannot be taken.
            Stage::Quiets if self.yellow_key == 0 && picker.threats(self, node).all & ends == 0 => {
                return false;
            }
            Stage::Quiets if it.is_check => i32::from(self.policy.check_loss) * call.depth,
            Stage::Quiets => {
                i32::from(self.policy.quiet_loss) * self.reduced_depth(call.depth, it).pow(2)
            }
            Stage::BadNoisy => i32::from(self.policy.capture_loss) * call.depth,
            _ => return false,
        };
        !self.exchange_holds(node.board, it.mv, allowed)
    }

    /// The table's move is singular if a shallower search finds every other well below its score.
    /// If another beats beta too, that is a multi-cut, and breaks with the node's score.
    #[inline]
    fn singular_extension(
        &mut self,
        node: &Node,
        call: Call,
        outset: &Outset,
        stage: Stage,
    ) -> Result<ControlFlow<i32, i32>, Stop> {
        let (policy, depth) = (self.policy, call.depth);
        let is_due = self.uses(Features::CHECK_EXTENSION)
            && stage == Stage::TableMove
            && node.ply > 0
            && depth >= policy.singular_depth.into();
        let Some(entry) = (outset.entry).filter(|it| {
            is_due && it.depth >= depth - 3 && it.bound != Bound::Upper && !is_mate(it.score)
        }) else {
            return Ok(Continue(0));
        };
        let bar = entry.score - depth * i32::from(policy.singular_margin) / 16;
        let others = Call {
            excluded: entry.mv,
            ..Call::scout(bar, (depth - 1) / 2, call.is_cut_node)
        };
        let score = self.look_again(node, others)?;
        self.variations[node.ply].clear();
        Ok(if score < bar {
            let is_double = !outset.is_pv
                && score < bar - i32::from(policy.double_margin)
                && self.frames[node.ply].double_extensions < policy.double_extensions;
            Continue(1 + i32::from(is_double))
        } else if bar >= call.beta {
            Break(bar)
        } else {
            Continue(-i32::from(entry.score >= call.beta || call.is_cut_node))
        })
    }

    /// Late move reductions, in plies. None for a move that is not late.
    #[inline]
    fn reduction(
        &self,
        node: &Node,
        child: &Node,
        call: Call,
        outset: &Outset,
        it: &Candidate,
    ) -> Option<i32> {
        let is_late =
            it.number > 1 + i32::from(outset.is_pv) && (it.is_quiet || it.stage >= Stage::BadNoisy);
        if !(self.uses(Features::REDUCTIONS) && is_late && call.depth >= 2) {
            return None;
        }
        let (policy, table_move) = (self.policy, outset.table_move);
        let has_noisy_move =
            table_move != Move::NONE && self.array.sort(node.board, table_move) == Sort::Noisy;
        let terms = [
            (outset.is_pv, policy.reduction_on_pv),
            (call.is_cut_node, policy.reduction_at_cut_node),
            (!outset.is_improving, policy.reduction_unless_improving),
            (child.in_check, policy.reduction_if_check),
            (
                it.is_quiet && it.mv == self.frames[node.ply].killer,
                policy.reduction_if_killer,
            ),
            (!it.is_quiet, policy.reduction_if_capture),
            (has_noisy_move, policy.reduction_beside_capture),
        ];
        let terms: i32 = terms
            .iter()
            .map(|&(applies, it)| i32::from(applies) * i32::from(it))
            .sum();
        let by_history = ((it.history >> 1) * i32::from(policy.reduction_by_history)) >> 11;
        Some((self.reductions.at(call.depth, it.number) + terms - by_history) >> PLY_SHIFT)
    }

    /// Rewards the move that cut off, and blames those `tried` before it.
    fn learn(
        &mut self,
        node: &Node,
        picker: &mut MovePicker,
        depth: i32,
        best: Move,
        tried: &[Move],
    ) {
        if !self.uses(Features::KILLERS) {
            return;
        }
        let (board, policy, histories) = (node.board, self.policy, &self.memory.histories);
        let bonus = i32::from(policy.history_growth) * depth - i32::from(policy.history_offset);
        let bonus = bonus.clamp(0, policy.history_most.into());
        let is_quiet = self.array.sort(board, best) == Sort::Quiet;
        if is_quiet {
            self.frames[node.ply].killer = best;
        }
        for (&mv, bonus) in once((&best, bonus)).chain(tried.iter().map(|mv| (mv, -bonus))) {
            match self.array.sort(board, mv) {
                Sort::Noisy => histories.update_noisy(board, mv, bonus),
                // A capture that cuts off says nothing against a quiet move.
                Sort::Quiet if !is_quiet => continue,
                Sort::Quiet => {
                    let attacked = picker.threats(self, node).all;
                    histories.update_quiet(
                        board,
                        mv,
                        attacked,
                        self.continuations(node.ply),
                        bonus,
                    );
                }
            }
            self.events.count(Event::Learn, 1);
        }
    }
}
