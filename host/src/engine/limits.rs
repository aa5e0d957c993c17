use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use cellchess_rules::Move;

use super::{Analysis, Clock, Engine, MAX_DEPTH, Watch};

/// When a search ends, and what it looks at. The first limit reached ends it.
///
/// The default searches every move until it is stopped or reaches the greatest depth of the device.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) cycles: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    pub(crate) board_time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) lines: usize,
    pub(crate) among: Vec<Move>,
    /// No further depth starts after so many nodes.
    pub(crate) enough_nodes: Option<u64>,
    /// Nobody reads its lines, so they are not filled in.
    pub(crate) is_brief: bool,
    /// No time limit applies while this is set, and the clock starts when it is cleared.
    pub(crate) pondering: Option<Arc<AtomicBool>>,
    /// Hears what the search is at.
    pub(crate) watch: Option<Watch>,
}

impl Engine {
    /// An eighth of a second, for each position of a game. One core of the twin counts that in nodes,
    /// so that its verdicts repeat however busy the computer is.
    pub fn quick_look(&self) -> Limits {
        match self.device().is_own_twin() && self.device().cores() == 1 {
            true => Limits::default().nodes(125_000),
            false => Limits::default().movetime(Duration::from_millis(125)),
        }
    }
}

impl Limits {
    /// The depth that is searched however few nodes are enough.
    pub(super) const LEAST_DEPTH: u8 = 2;

    /// Searches this many plies, and one at least.
    pub fn depth(mut self, plies: u8) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Makes at most this many nodes, the host's and the fabric's together, unless depth 1 needs more.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Takes this long, unless it finds a mate that more depth would not shorten.
    pub fn movetime(mut self, time: Duration) -> Self {
        self.movetime = Some(time);
        self
    }

    /// The same for the time projected on a board, which [`Cost::board_ms`](super::Cost::board_ms)
    /// reports. On the twin such a search repeats exactly, however busy the computer is.
    pub fn board_time(mut self, time: Duration) -> Self {
        self.board_time = Some(time);
        self
    }

    /// Takes a share of the time that is `left` on a game's clock.
    pub fn clock(mut self, left: Duration, increment: Duration, overhead: Duration) -> Self {
        self.clock = Some(Clock {
            left,
            increment,
            overhead,
            moves_to_go: None,
        });
        self
    }

    /// Finds the best `count` lines, each with its own first move.
    pub fn lines(mut self, count: usize) -> Self {
        self.lines = count;
        self
    }

    /// Chooses among these moves. If none of them is legal, it chooses among all.
    pub fn among(mut self, moves: Vec<Move>) -> Self {
        self.among = moves;
        self
    }

    /// For a search that is about six times as long.
    pub fn lengthened(self) -> Self {
        const TIMES: u32 = 6;
        const PLIES: u8 = 3;
        Self {
            depth: self
                .depth
                .map(|it| it.saturating_add(PLIES).min(MAX_DEPTH).max(it)),
            nodes: self.nodes.map(|it| it.saturating_mul(TIMES.into())),
            cycles: self.cycles.map(|it| it.saturating_mul(TIMES.into())),
            movetime: self.movetime.map(|it| it * TIMES),
            board_time: self.board_time.map(|it| it * TIMES),
            ..self
        }
    }

    /// Whether only the wall clock or the caller ends the search, so that it need not repeat.
    pub(super) fn is_wall_time(&self) -> bool {
        self.depth.is_none() && self.nodes.or(self.cycles).is_none() && self.board_time.is_none()
    }

    /// Whether it is an analysis that someone follows, and that only they will end.
    pub(super) fn is_followed(&self) -> bool {
        self.watch.is_some() && self.is_wall_time() && self.usual_time().is_none()
    }

    /// The real time that a move should take, if anything limits it.
    pub(super) fn usual_time(&self) -> Option<Duration> {
        let on_clock = self.clock.map(|clock| clock.allowance().0);
        self.movetime.into_iter().chain(on_clock).min()
    }

    /// Whether a search that has finished `depth` with so many `nodes` has done enough.
    pub(super) fn is_enough(&self, depth: u8, nodes: u64) -> bool {
        depth >= Self::LEAST_DEPTH && self.enough_nodes.is_some_and(|enough| nodes >= enough)
    }

    /// What is left for more work on the same move, if anything is.
    pub(super) fn left_after(&self, done: &Analysis) -> Option<Self> {
        let most = self.clock.map(|clock| clock.allowance().1);
        let most = self.movetime.into_iter().chain(most).min();
        let time = |limit: Option<Duration>, used| {
            limit.map_or(Some(None), |it| it.checked_sub(used).map(Some))
        };
        let count = |limit: Option<u64>, used| {
            limit.map_or(Some(None), |it| it.checked_sub(used).map(Some))
        };
        Some(Self {
            movetime: time(most, done.elapsed)?,
            board_time: time(self.board_time, done.cost.board_time)?,
            nodes: count(self.nodes, done.cost.nodes())?,
            cycles: count(self.cycles, done.cost.cycles)?,
            clock: None,
            ..self.clone()
        })
    }

    /// Drops those of the legal `moves` that the search may not choose.
    pub(super) fn keep_chosen(&self, moves: &mut Vec<Move>) {
        if moves.iter().any(|mv| self.among.contains(mv)) {
            moves.retain(|mv| self.among.contains(mv));
        }
    }
}
