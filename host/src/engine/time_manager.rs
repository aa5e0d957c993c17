//! The time manager: it tells a search how much of its limits is left.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cellchess_protocol::job::MAX_BUDGET;
use cellchess_protocol::timing::Timing;

use super::{Cost, Limits};
use crate::device::Device;

/// How long a stopped search may go on, to have a move at all or to fill in its variation.
const GRACE: Duration = Duration::from_millis(15);
/// One part in this many of each limit is kept for filling in the variation.
const RESERVE: u32 = 40;
/// A first guess, until a job has reported.
const USUAL_CYCLES_A_NODE: f64 = 180.0;

/// What the search is doing, which decides how near its limits it may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Finding any move with a score.
    FirstDepth,
    Deepening,
    /// Filling in the variation.
    FillingPv,
}

pub(super) struct TimeManager<'a> {
    pub stage: Stage,
    pub limits: &'a Limits,
    stop: &'a AtomicBool,
    timing: Timing,
    started: Instant,
    clock_started: Cell<Option<Instant>>,
    stop_seen: Cell<Option<Instant>>,
}

impl<'a> TimeManager<'a> {
    pub fn start(limits: &'a Limits, stop: &'a AtomicBool, device: &Device) -> Self {
        let started = Instant::now();
        Self {
            stage: Stage::FirstDepth,
            limits,
            stop,
            timing: device.timing(),
            started,
            clock_started: Cell::new(limits.pondering.is_none().then_some(started)),
            stop_seen: Cell::new(None),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// About how long a job and its report take on the line.
    pub fn on_the_wire(&self) -> Duration {
        Duration::from_micros(300) * self.timing.slowness()
    }

    /// Whether a job that is no part of the search would cost a twentieth of its real time at most.
    pub fn can_spare_a_job(&self) -> bool {
        let time = self.limits.usual_time();
        // With the jobs that keep the other cores busy, it takes a few round trips.
        time.is_none_or(|time| time >= 20 * 4 * self.round_trip().max(self.on_the_wire()))
    }

    /// Whether real time is up, or the caller has said stop.
    pub fn interrupted(&self) -> bool {
        if self.stage == Stage::FirstDepth && self.elapsed() < GRACE + 3 * self.round_trip() {
            return false;
        }
        let filling_pv = self.stage == Stage::FillingPv;
        if self.stop.load(Relaxed) && (!filling_pv || since_first(&self.stop_seen) >= GRACE) {
            return true;
        }
        let on_clock = self.limits.clock.map(|clock| clock.allowance().1);
        let most = self.limits.movetime.into_iter().chain(on_clock).min();
        let most = most.map(|most| if filling_pv { most } else { less_reserve(most) });
        most.zip(self.clock_used())
            .is_some_and(|(most, used)| used >= most)
    }

    /// About the nodes that so many `cores` of a board make within the limits, if those say.
    pub fn likely_nodes(&self, cores: usize) -> Option<u64> {
        let rate = cores as f64 * f64::from(self.timing.clock_hz) / USUAL_CYCLES_A_NODE;
        let times = self
            .limits
            .usual_time()
            .into_iter()
            .chain(self.limits.board_time);
        times
            .map(|it| (rate * it.as_secs_f64()) as u64)
            .chain(self.limits.nodes)
            .min()
    }

    /// The most nodes that the next job may make.
    pub fn nodes_left(&self, cost: &Cost) -> u32 {
        self.nodes_left_after(cost, 0)
            .min(self.nodes_in_board_time(cost))
    }

    /// The nodes that one core can make in the projected time that is left. It is 0 once that is up.
    pub fn nodes_in_board_time(&self, cost: &Cost) -> u32 {
        let Some(most) = self.limits.board_time else {
            return MAX_BUDGET;
        };
        let most = match self.stage {
            Stage::FirstDepth => most.max(GRACE),
            Stage::Deepening => less_reserve(most),
            Stage::FillingPv => most.saturating_sub(self.round_trip()),
        };
        let cycles =
            most.saturating_sub(cost.board_time).as_secs_f64() * f64::from(self.timing.clock_hz);
        ((cycles / self.cycles_a_node(cost)).ceil() as u32).min(MAX_BUDGET)
    }

    /// The cycles after which the fabric must end its jobs, for their reports to come in time.
    pub fn alarm(&self) -> Option<u32> {
        let left = less_reserve(self.limits.board_time?).saturating_sub(self.round_trip());
        let cycles = left.as_secs_f64() * f64::from(self.timing.clock_hz);
        u32::try_from((cycles as u64).max(self.timing.millisecond())).ok()
    }

    /// Whether a job that is sent now would come after that.
    pub fn is_past_alarm(&self, cost: &Cost) -> bool {
        let cycles = cost.board_time.as_secs_f64() * f64::from(self.timing.clock_hz);
        self.alarm().is_some_and(|alarm| cycles >= f64::from(alarm))
    }

    /// Whether there is a limit on nodes or cycles, so that a job must wait to hear what is left.
    pub fn is_counted(&self) -> bool {
        self.limits.nodes.or(self.limits.cycles).is_some()
    }

    /// What the limits on nodes and cycles leave, while jobs are out that may make `promised` nodes.
    pub fn nodes_left_after(&self, cost: &Cost, promised: u64) -> u32 {
        let left = |limit: u64, used: u64| match self.stage {
            Stage::FillingPv => limit.saturating_sub(used),
            _ => (limit - limit.div_ceil(RESERVE.into())).saturating_sub(used),
        };
        let by_nodes = self.limits.nodes.map(|nodes| left(nodes, cost.nodes()));
        let by_cycles = self.limits.cycles.map(|cycles| left(cycles, cost.cycles));
        let by_cycles = by_cycles.map(|cycles| (cycles as f64 / self.cycles_a_node(cost)) as u64);
        let limits = by_nodes.into_iter().chain(by_cycles);
        let limits = limits.map(|left| left.saturating_sub(promised));
        limits.fold(MAX_BUDGET.into(), u64::min) as u32
    }

    /// Whether a clock is running, so that time saved is worth something.
    pub fn is_timed(&self) -> bool {
        self.limits.movetime.or(self.limits.board_time).is_some() || self.limits.clock.is_some()
    }

    /// Whether this move has had `share` of the time that a move usually gets from the clock.
    /// Time spent pondering counts, since its work is done.
    pub fn has_used(&self, share: f64) -> bool {
        let clock = self.limits.clock.filter(|_| self.clock_used().is_some());
        clock.is_some_and(|clock| {
            self.elapsed().as_secs_f64() >= share * clock.allowance().0.as_secs_f64()
        })
    }

    /// The mean so far.
    fn cycles_a_node(&self, cost: &Cost) -> f64 {
        (cost.cycles as f64 + USUAL_CYCLES_A_NODE) / (cost.fabric_nodes + 1) as f64
    }

    fn round_trip(&self) -> Duration {
        Duration::from_micros(self.timing.round_trip_us.into())
    }

    fn clock_used(&self) -> Option<Duration> {
        let pondering = self.limits.pondering.as_ref();
        (!pondering.is_some_and(|flag| flag.load(Relaxed)))
            .then(|| since_first(&self.clock_started))
    }
}

/// The part of a time limit that is not kept for filling in the variation.
fn less_reserve(limit: Duration) -> Duration {
    limit - (limit / RESERVE).min(GRACE)
}

/// The time since `moment`, which is set by the first call.
fn since_first(moment: &Cell<Option<Instant>>) -> Duration {
    let first = moment.get().unwrap_or_else(Instant::now);
    moment.set(Some(first));
    first.elapsed()
}
