//! A node's use of the two transposition tables: the core's own, and the shared one.

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::trailer;
use cellchess_protocol::policy::{CLOCK_NEAR_DRAW, MAX_PLY};

use super::node::{Node, is_near_mate};
use super::profile::Step;
use super::search::{Arrival, Search, Stop};
use crate::shared_table::{Answer, Request, TtEntry};

/// What the tables know of a node.
#[derive(Default)]
pub(super) struct Probe {
    /// It fails high, or low, with no search.
    pub high: bool,
    pub low: bool,
    pub tt_move: u16,
}

impl Search<'_> {
    #[inline]
    pub fn probe(&mut self, at: &Arrival, node: &mut Node) -> Result<Probe, Stop> {
        if !self.hashes(at, node) {
            return Ok(Probe::default());
        }
        let key = self.board.key ^ at.state.key();
        let own = self.memory.probe(key);
        let (probe, row) = (read(own, at, node), self.tables.policy.at(node.depth));
        if !row.shares || probe.high || probe.low || node.second_pass || at.ply == MAX_PLY {
            return Ok(probe);
        }

        // The request is drawn up in the first cycle in which the port is free.
        let drawn_up = self.port_is_free.saturating_sub(self.profile.total()) + 1;
        self.spend(Step::Fetch, drawn_up);
        let entry = TtEntry {
            depth: node.depth,
            ..TtEntry::default()
        };
        let answer = self.access(0, false, key, entry);
        self.spend(Step::Fetch, answer.wait);
        self.reach_judge(Step::Fetch, 2)?;
        let mut probe = read(answer.entry.or(own), at, node);
        node.kept = answer.kept;
        node.was_deferred =
            answer.busy && node.may_defer && row.defers && !probe.high && !probe.low;
        probe.high |= node.was_deferred;
        Ok(probe)
    }

    /// In the cycle after a node is left.
    #[inline]
    pub fn store(&mut self, at: &Arrival, node: &Node, score: i32, high: bool) {
        if !self.hashes(at, node) {
            return;
        }
        let key = self.board.key ^ at.state.key();
        let entry = TtEntry {
            high,
            score: further_out(score, at.ply.into()) as i16,
            depth: node.depth,
            tt_move: node.best,
        };
        self.memory.store(key, entry);
        if self.tables.policy.at(node.depth).shares && !node.kept {
            self.port_is_free = self.profile.total() + self.access(1, true, key, entry).wait;
        }
    }

    /// On the way up, the parent's next move waits until a store has been taken.
    #[inline]
    pub fn wait_for_the_port(&mut self) {
        let wait = (self.port_is_free + 1).saturating_sub(self.profile.total());
        self.spend(Step::Fetch, wait);
    }

    #[inline]
    fn hashes(&self, at: &Arrival, node: &Node) -> bool {
        let is_partial = at.ply == 0 && self.left_out.is_some();
        node.depth > 0 && self.features.contains(Features::HASH) && !is_partial
    }

    /// Makes a request `delay` cycles from now.
    fn access(&mut self, delay: u32, stores: bool, key: u64, entry: TtEntry) -> Answer {
        // The trailer's cycles are counted in advance.
        let cycle = self.profile.total() + delay - trailer::BYTES as u32;
        self.surroundings
            .access(cycle, Request { stores, key, entry })
    }
}

#[inline]
fn read(entry: Option<TtEntry>, at: &Arrival, node: &Node) -> Probe {
    entry.map_or_else(Probe::default, |entry| {
        let settles = node.narrow && entry.depth >= node.depth && at.state.clock < CLOCK_NEAR_DRAW;
        let reaches_beta = further_out(entry.score.into(), -i32::from(at.ply)) >= node.beta;
        Probe {
            high: settles && entry.high && reaches_beta,
            low: settles && !entry.high && !reaches_beta,
            tt_move: entry.tt_move,
        }
    })
}

/// A mate counts its plies from the job's root, and in a table from its own position.
fn further_out(score: i32, plies: i32) -> i32 {
    score + i32::from(is_near_mate(score)) * score.signum() * plies
}
