//! The order of a node's moves. Each sort is listed only once it is needed.

use cellchess_protocol::search::MOST_ORDERED_GAIN;

use super::Search;
use super::alpha_beta::Outset;
use super::node::Node;
use crate::array::{Move, Sort, Threats};
use crate::events::Event;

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
    history: i32,
    is_check: bool,
}

impl Listed {
    fn new(mv: Move, score: i32) -> Self {
        Self {
            mv,
            score,
            history: 0,
            is_check: false,
        }
    }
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
    /// For a quiet move, as it was listed: its history, and whether its own man checks.
    pub history: i32,
    pub is_check: bool,
}

pub struct MovePicker {
    stage: Stage,
    table_move: Move,
    /// It is left out of the lists: the table's move, or the one that may be singular.
    skipped: Move,
    /// Where its list starts, on the search's stack of them, and the core's entries in use before it.
    start: usize,
    listed_before: usize,
    /// Else it has no killer, and puts no capture off: quiescence weighs each exchange itself.
    is_main_search: bool,
    /// The core has listed its noisy moves already, so they take no more time.
    keeps_list: bool,
    threats: Option<Threats>,
    pub skips_quiets: bool,
}

impl MovePicker {
    pub fn new(search: &Search, outset: &Outset, excluded: Move) -> Self {
        let table_move = outset.table_move;
        Self {
            table_move,
            skipped: Move(table_move.0 | excluded.0),
            is_main_search: true,
            keeps_list: outset.keeps_list,
            ..Self::for_counting(search)
        }
    }

    pub fn for_quiescence(search: &Search, in_check: bool) -> Self {
        Self {
            skips_quiets: !in_check,
            keeps_list: true,
            ..Self::for_counting(search)
        }
    }

    pub fn for_counting(search: &Search) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move: Move::NONE,
            skipped: Move::NONE,
            start: search.lists.len(),
            listed_before: search.listed,
            is_main_search: false,
            keeps_list: false,
            threats: None,
            skips_quiets: false,
        }
    }

    pub fn next(&mut self, search: &mut Search, node: &Node) -> Option<Picked> {
        loop {
            let stage = self.stage;
            let picked = |it: Listed, sort| {
                Some(Picked {
                    mv: it.mv,
                    sort,
                    stage,
                    place: (stage == Stage::Deferred).then_some(DEFERRED - it.score),
                    history: it.history,
                    is_check: it.is_check,
                })
            };
            self.stage = match stage {
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if self.table_move != Move::NONE {
                        search.listed += 1;
                        search.events.count(Event::Pick, 1);
                        let sort = search.array.sort(node.board, self.table_move);
                        return picked(Listed::new(self.table_move, 0), sort);
                    }
                    Stage::ListNoisy
                }
                Stage::ListNoisy => {
                    self.list_noisy(search, node);
                    Stage::GoodNoisy
                }
                Stage::GoodNoisy => match self.pop(search, GOOD_NOISY) {
                    Some(it) if self.is_put_off(search, node, it.mv) => stage,
                    Some(it) => return picked(it, Sort::Noisy),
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
                    Some(it) => return picked(it, Sort::Quiet),
                    None => Stage::BadNoisy,
                },
                Stage::BadNoisy => match self.pop(search, BAD_NOISY) {
                    Some(it) => return picked(it, Sort::Noisy),
                    None => Stage::Deferred,
                },
                Stage::Deferred => {
                    let it = self.pop(search, DEFERRED)?;
                    return picked(it, search.array.sort(node.board, it.mv));
                }
            };
        }
    }

    /// Leaves `mv` for last. So many moves came before it.
    pub fn defer(&self, search: &mut Search, mv: Move, history: i32, place: i32) {
        search.lists.push(Listed {
            // The core's entry has room for no more of it, beside the place.
            history: history >> 7 << 7,
            ..Listed::new(mv, DEFERRED - place)
        });
    }

    /// Gives its list's room back.
    pub fn finish(self, search: &mut Search) {
        search.lists.truncate(self.start);
        search.listed = self.listed_before;
    }

    /// What the other side attacks.
    #[inline]
    pub fn threats(&mut self, search: &Search, node: &Node) -> &Threats {
        (self.threats).get_or_insert_with(|| search.array.threats(node.board, search.cheaper))
    }

    fn list_noisy(&self, search: &mut Search, node: &Node) {
        let (array, board, values) = (search.array, node.board, search.values);
        search
            .events
            .count(Event::List, usize::from(!self.keeps_list));
        let (histories, heeded) = (&search.memory.histories, search.heeds_histories());
        self.list(search, node, Sort::Noisy, |mv, kind| {
            let gain = 32 * array.gain(board, mv, values).min(MOST_ORDERED_GAIN);
            Listed::new(
                mv,
                GOOD_NOISY + gain + heeded * histories.noisy(board, mv) - i32::from(kind),
            )
        });
    }

    fn list_quiets(&mut self, search: &mut Search, node: &Node) {
        let (histories, earlier) = (&search.memory.histories, search.continuations(node.ply));
        let killer = Some(search.frames[node.ply].killer).filter(|_| self.is_main_search);
        let (policy, heeded) = (search.policy, search.heeds_histories());
        let &Threats {
            all,
            by_cheaper,
            checks,
        } = self.threats(search, node);
        search.events.count(Event::QuietList, 1);
        self.list(search, node, Sort::Quiet, |mv, kind| {
            let is_check =
                checks[usize::from(kind & 7)] >> mv.to() & 1 == 1 && policy.check_order > 0;
            let is_unsafe = |square: u8| (by_cheaper[usize::from(kind & 7)] >> square & 1) as i32;
            let history = heeded * histories.quiet(node.board, mv, all, earlier);
            let score = history
                + i32::from(policy.check_order) * i32::from(is_check)
                + i32::from(policy.threat_order) * (is_unsafe(mv.from()) - is_unsafe(mv.to()))
                + if Some(mv) == killer { KILLER } else { 0 };
            Listed {
                mv,
                score,
                history,
                is_check,
            }
        });
    }

    #[inline(always)]
    fn list(
        &self,
        search: &mut Search,
        node: &Node,
        sort: Sort,
        score: impl Fn(Move, u8) -> Listed,
    ) {
        let (array, board, before) = (&search.array, node.board, search.lists.len());
        let checkers = if node.in_check {
            array.checkers(board, board.side)
        } else {
            0
        };
        array.list(board, sort, checkers, |mv, kind| {
            if mv != self.skipped {
                search.lists.push(score(mv, kind));
            }
        });
        let count = search.lists.len() - before;
        search.listed += count;
        search.events.count(Event::ListedMove, count);
        // Only a pick tells the control that a list is empty.
        search.events.count(Event::Pick, usize::from(count == 0));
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
        let allowed = search.policy.bad_capture_loss.into();
        let loses = self.is_main_search && !search.exchange_holds(node.board, mv, allowed);
        if loses {
            let gain = search.array.gain(node.board, mv, search.values);
            search.lists.push(Listed::new(mv, BAD_NOISY + gain));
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
            search.events.count(Event::Pick, 1);
            search
                .events
                .count(Event::Scan, search.listed - self.listed_before);
            search
                .lists
                .swap_remove(self.start + usize::from(best as u16))
        })
    }
}
