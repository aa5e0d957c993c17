//! The order of a node's moves. Each sort is listed only once it is needed.

use cellchess_protocol::job::Features;

use super::Search;
use super::node::Node;
use crate::second::array::{Move, Sort, Threats};
use crate::second::events::Event;

/// A list holds every sort of move in one order, each within its own band of scores.
const BAND: i32 = 1 << 24;
const GOOD_NOISY: i32 = 2 * BAND;
const KILLER: i32 = BAND / 4;
const BAD_NOISY: i32 = -BAND;
const DEFERRED: i32 = -2 * BAND;

#[derive(Clone, Copy)]
pub struct Listed {
    mv: Move,
    score: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    TableMove,
    ListNoisy,
    /// Captures and promotions that do not lose material, by victim and history.
    GoodNoisy,
    ListQuiets,
    /// The killer, and then by history.
    Quiets,
    BadNoisy,
    /// Those that another search was inside when their turn came.
    Deferred,
}

#[derive(Clone, Copy)]
pub struct Picked {
    pub mv: Move,
    pub sort: Sort,
    pub stage: Stage,
    /// For a deferred move, how many had come before it.
    pub place: Option<i32>,
}

pub struct MovePicker {
    stage: Stage,
    table_move: Move,
    /// Where its list starts, on the search's stack of them.
    start: usize,
    /// In quiescence the caller weighs each exchange, so no capture is put off.
    puts_off_losses: bool,
    threats: Option<Threats>,
    pub skips_quiets: bool,
}

impl MovePicker {
    pub fn new(search: &Search, table_move: Move) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            start: search.lists.len(),
            puts_off_losses: true,
            threats: None,
            skips_quiets: false,
        }
    }

    pub fn for_quiescence(search: &Search, in_check: bool) -> Self {
        Self {
            puts_off_losses: false,
            skips_quiets: !in_check,
            ..Self::new(search, Move::NONE)
        }
    }

    pub fn next(&mut self, search: &mut Search, node: &Node) -> Option<Picked> {
        loop {
            let stage = self.stage;
            let picked = |mv, sort, place| {
                Some(Picked {
                    mv,
                    sort,
                    stage,
                    place,
                })
            };
            self.stage = match stage {
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if self.table_move != Move::NONE {
                        let sort = search.array.sort(node.board, self.table_move);
                        return picked(self.table_move, sort, None);
                    }
                    Stage::ListNoisy
                }
                Stage::ListNoisy => {
                    self.list_noisy(search, node);
                    Stage::GoodNoisy
                }
                Stage::GoodNoisy => match self.pop(search, GOOD_NOISY) {
                    Some(Listed { mv, .. }) if self.is_put_off(search, node, mv) => stage,
                    Some(Listed { mv, .. }) => return picked(mv, Sort::Noisy, None),
                    None => Stage::ListQuiets,
                },
                Stage::ListQuiets if self.skips_quiets => Stage::BadNoisy,
                Stage::Quiets if self.skips_quiets => {
                    self.drop_quiets(search);
                    Stage::BadNoisy
                }
                Stage::ListQuiets => {
                    self.list_quiets(search, node);
                    Stage::Quiets
                }
                Stage::Quiets => match self.pop(search, 0) {
                    Some(Listed { mv, .. }) => return picked(mv, Sort::Quiet, None),
                    None => Stage::BadNoisy,
                },
                Stage::BadNoisy => match self.pop(search, BAD_NOISY) {
                    Some(Listed { mv, .. }) => return picked(mv, Sort::Noisy, None),
                    None => Stage::Deferred,
                },
                Stage::Deferred => {
                    let Listed { mv, score } = self.pop(search, DEFERRED)?;
                    return picked(
                        mv,
                        search.array.sort(node.board, mv),
                        Some(DEFERRED - score),
                    );
                }
            };
        }
    }

    /// Leaves `mv` for last. So many moves came before it.
    pub fn defer(&self, search: &mut Search, mv: Move, place: i32) {
        let score = DEFERRED - place;
        search.lists.push(Listed { mv, score });
    }

    /// Gives its list's room back.
    pub fn finish(self, search: &mut Search) {
        search.lists.truncate(self.start);
    }

    /// What the other side attacks.
    #[inline]
    pub fn threats(&mut self, search: &Search, node: &Node) -> &Threats {
        (self.threats).get_or_insert_with(|| search.array.threats(node.board, search.values))
    }

    fn list_noisy(&self, search: &mut Search, node: &Node) {
        let (array, board, values) = (search.array, node.board, search.values);
        let histories = &search.memory.histories;
        self.list(search, node, Sort::Noisy, |mv, kind| {
            let gain = 32 * array.gain(board, mv, values);
            GOOD_NOISY + gain + histories.noisy(board, mv) - i32::from(kind)
        });
    }

    fn list_quiets(&mut self, search: &mut Search, node: &Node) {
        let (histories, earlier) = (&search.memory.histories, search.continuations(node.ply));
        let (killer, policy) = (search.frames[node.ply].killer, search.policy);
        let &Threats {
            all,
            by_cheaper,
            checks,
        } = self.threats(search, node);
        search.events.count(Event::Pass, 1);
        self.list(search, node, Sort::Quiet, |mv, kind| {
            let gives_check = (checks[usize::from(kind & 7)] >> mv.to() & 1) as i32;
            let is_unsafe = |square: u8| (by_cheaper[usize::from(kind & 7)] >> square & 1) as i32;
            histories.quiet(node.board, mv, all, earlier)
                + i32::from(policy.check_order) * gives_check
                + i32::from(policy.threat_order) * (is_unsafe(mv.from()) - is_unsafe(mv.to()))
                + if mv == killer { KILLER } else { 0 }
        });
    }

    #[inline(always)]
    fn list(&self, search: &mut Search, node: &Node, sort: Sort, score: impl Fn(Move, u8) -> i32) {
        let (array, board, before) = (&search.array, node.board, search.lists.len());
        let checkers = if node.in_check {
            array.checkers(board, board.side)
        } else {
            0
        };
        array.list(board, sort, checkers, |mv, kind| {
            if mv != self.table_move {
                let score = score(mv, kind);
                search.lists.push(Listed { mv, score });
            }
        });
        search.events.count(Event::List, 1);
        search
            .events
            .count(Event::ListedMove, search.lists.len() - before);
    }

    fn drop_quiets(&self, search: &mut Search) {
        let mut end = self.start;
        for place in self.start..search.lists.len() {
            search.lists[end] = search.lists[place];
            end += usize::from(search.lists[end].score < -BAND / 2);
        }
        search.lists.truncate(end);
    }

    fn is_put_off(&self, search: &mut Search, node: &Node, mv: Move) -> bool {
        let threshold = -i32::from(search.policy.bad_capture_loss);
        let loses = self.puts_off_losses
            && search.uses(Features::SKIP_HOPELESS)
            && !search.exchange_gains(node.board, mv, threshold);
        if loses {
            let score = BAD_NOISY + search.array.gain(node.board, mv, search.values);
            search.lists.push(Listed { mv, score });
        }
        loses
    }

    /// Takes the best move, if it is in the band around `middle`. Of equals, the higher code.
    #[inline]
    fn pop(&self, search: &mut Search, middle: i32) -> Option<Listed> {
        let rank = |(place, it): (usize, &Listed)| {
            i64::from(it.score) << 32 | i64::from(it.mv.0) << 16 | place as i64
        };
        let best = search.lists[self.start..]
            .iter()
            .enumerate()
            .map(rank)
            .max()?;
        let is_in_band = (best >> 32) as i32 >= middle - BAND / 2;
        is_in_band.then(|| {
            search
                .lists
                .swap_remove(self.start + usize::from(best as u16))
        })
    }
}
