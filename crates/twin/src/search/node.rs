//! A node's state, and what it asks of the units.

use cellchess_protocol::job::Features;
use cellchess_protocol::search::{
    CLOCK_NEAR_DRAW, LISTS_CROWDED, MAX_PLY, MOST_EVAL, VARIATION_MOVES,
};

use super::alpha_beta::Call;
use super::{Frame, Search, is_mate};
use crate::array::{Board, Move};
use crate::evaluation::cannot_win;
use crate::events::Event;
use crate::memory::{Bound, Entry, Play};
use crate::port::Stop;

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub board: &'a Board,
    pub ply: usize,
    pub in_check: bool,
    pub key: u64,
}

#[derive(Clone, Copy)]
pub struct Evaluation {
    pub score: i32,
    /// It was held to a draw, which only a search can confirm.
    pub is_drawish: bool,
}

impl Entry {
    /// Whether it tells on which side of `bar` the true score lies.
    #[inline]
    pub(super) fn settles(&self, bar: i32) -> bool {
        self.bound.settles(self.score, bar)
    }

    /// Whether it may stand for a search of `node` to `depth`.
    #[inline]
    pub(super) fn cuts_off(&self, node: &Node, depth: i32, beta: i32) -> bool {
        self.depth >= depth && self.settles(beta) && node.board.clock < CLOCK_NEAR_DRAW
    }
}

impl Search<'_> {
    /// The board after `mv`, unless that is illegal. It counts as a node.
    #[inline]
    pub(super) fn make(&mut self, node: &Node, mv: Move) -> Result<Option<Board>, Stop> {
        self.events.count(Event::Make, 1);
        let board = self.array.make(node.board, mv);
        self.memory.table.prefetch(self.key(&board));
        if self.array.is_illegal(&board) {
            return Ok(None);
        } else if self.nodes == self.budget {
            return Err(Stop::OverBudget);
        } else if self.nodes & (self.monitor.nodes_a_turn - 1) == 0
            && (self.monitor.aborts)(&self.events)
        {
            return Err(Stop::Aborted);
        }
        self.nodes += 1;
        self.signature =
            (self.signature << 1 ^ self.signature >> 23 ^ board.key() as u32) % (1 << 24);
        self.frames[node.ply].continuations = Some(Play::of(node.board, mv).continuations());
        Ok(Some(board))
    }

    pub(super) fn make_null_move(&mut self, node: &Node) -> Board {
        self.events.count(Event::Make, 1);
        self.frames[node.ply].continuations = None;
        self.array.pass(node.board)
    }

    /// Opens the frame of the position at `ply`.
    #[inline]
    pub(super) fn enter<'b>(&mut self, board: &'b Board, ply: usize) -> Node<'b> {
        let parent = ply.checked_sub(1).map(|it| self.frames[it]);
        self.frames[ply] = Frame {
            key: board.key() as u32,
            reversible: match parent {
                None => board.clock,
                Some(parent) if parent.continuations.is_none() => 0,
                Some(parent) => board.clock.min(parent.reversible + 1),
            },
            double_extensions: parent.map_or(0, |it| it.double_extensions),
            ..self.frames[ply]
        };
        Node {
            board,
            ply,
            in_check: self.array.threatens_to_win(board, board.side ^ 1),
            key: self.key(board),
        }
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key() ^ self.yellow_key
    }

    /// Whether the core has no frame, or no room for the lists, to go on from here.
    #[inline]
    pub(super) fn is_out_of_room(&self, node: &Node) -> bool {
        1 + node.ply + self.second_looks == MAX_PLY - 1 || self.listed > LISTS_CROWDED
    }

    /// Searches the same node in another way.
    pub(super) fn look_again(&mut self, node: &Node, call: Call) -> Result<i32, Stop> {
        self.events.count(Event::Make, 1);
        self.second_looks += 1;
        let score = self.search(node, call);
        self.second_looks -= 1;
        score
    }

    /// The static evaluation, faded as the fifty moves run out, and corrected by its past errors.
    #[inline]
    pub(super) fn evaluate(&mut self, board: &Board) -> Evaluation {
        if let Some(evaluated) = &mut self.monitor.evaluated {
            evaluated.push(board.into());
        }
        let raw = self.evaluator.score(&self.array, board, &mut self.events);
        let mut score = raw.clamp(-MOST_EVAL, MOST_EVAL);
        if !self.uses(Features::DRAWS) {
            return Evaluation {
                score,
                is_drawish: false,
            };
        }
        score = ((score * (256 - i32::from(board.clock))) >> 8) + self.memory.corrections.of(board);
        let leader = board.side ^ usize::from(score < 0);
        let is_drawish = self.array.rules.is_chess && cannot_win(board, leader);
        Evaluation {
            score: if is_drawish { 0 } else { score },
            is_drawish,
        }
    }

    /// The table's entry, with a mate counted from the root.
    #[inline]
    pub(super) fn probe(&mut self, node: &Node) -> Option<Entry> {
        self.events.count(Event::Probe, 1);
        if !self.uses(Features::HASH) {
            return None;
        }
        let entry = self.memory.table.probe(node.key)?;
        let score = entry.score - mate_offset(entry.score, node.ply);
        Some(Entry { score, ..entry })
    }

    /// `old` is what the node's probe found.
    #[inline]
    pub(super) fn store(&mut self, node: &Node, new: Entry, old: Option<Entry>) {
        if self.uses(Features::HASH) {
            self.events.count(Event::Store, 1);
            let score = new.score + mate_offset(new.score, node.ply);
            self.memory
                .table
                .store(node.key, Entry { score, ..new }, old);
        }
    }

    /// Whether `mv` loses no more than is `allowed` in the exchange that follows it.
    #[inline]
    pub(super) fn exchange_holds(&mut self, board: &Board, mv: Move, allowed: i32) -> bool {
        !self.uses(Features::SKIP_HOPELESS)
            || (self.array).holds(board, mv, allowed, self.values, &mut self.events)
    }

    /// 0 for a job that neither teaches the histories nor depends on them, and else 1.
    #[inline]
    pub(super) fn heeds_histories(&self) -> i32 {
        self.uses(Features::KILLERS).into()
    }

    /// The continuation histories that apply at `ply`.
    #[inline]
    pub(super) fn continuations(&self, ply: usize) -> [Option<usize>; 2] {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].continuations)
    }

    /// `mv` has beaten alpha, so the line below it is the best so far.
    #[inline]
    pub(super) fn raise_alpha(&mut self, ply: usize, mv: Move, is_pv: bool) {
        if ply == 0 {
            self.best = mv;
        }
        if (is_pv || ply == 0) && ply < VARIATION_MOVES {
            let (own, below) = self.variations[ply..].split_at_mut(1);
            own[0].clear();
            own[0].push(mv);
            own[0].extend_from_slice(&below[0]);
        }
    }
}

/// What a search that ended with `score` has shown, given whether any move beat alpha.
pub fn bound_of(score: i32, beta: i32, best: Move) -> Bound {
    match best {
        _ if score >= beta => Bound::Lower,
        Move::NONE => Bound::Upper,
        _ => Bound::Exact,
    }
}

/// The table counts a mate from its own position, since that may come again at another ply.
#[inline]
fn mate_offset(score: i32, ply: usize) -> i32 {
    if is_mate(score) {
        score.signum() * ply as i32
    } else {
        0
    }
}
