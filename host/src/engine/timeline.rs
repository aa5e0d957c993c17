//! The model behind `board_ms`: when each report would reach the host, at the device's clock
//! and link speed.
//!
//! It follows the jobs as the host sends them, and needs only the cycles that each report states.
//! Jobs start in order, each once it has crossed the line and a core is free. The host answers a
//! report at once, since its few microseconds vanish in the round trip.

use std::collections::VecDeque;
use std::time::Duration;

use cellchess_protocol::job::{Report, Status, layout::trailer};
use cellchess_protocol::timing::{Time, Timing, Wires};

struct Sent<Tag> {
    tag: Tag,
    /// When it reaches the chip, and once it has a core, when it starts.
    start: Time,
    has_core: bool,
    /// When its abort reaches the chip.
    abort: Time,
}

pub(super) struct Timeline<Tag> {
    timing: Timing,
    now: Time,
    /// When the stopwatch was last restarted.
    started: Time,
    wires: Wires,
    /// When each core without a job fell idle, earliest first.
    idle_since: VecDeque<Time>,
    /// The jobs that are out, oldest first.
    out: Vec<Sent<Tag>>,
}

impl<Tag: PartialEq> Timeline<Tag> {
    pub fn new(cores: usize, timing: Timing) -> Self {
        Self {
            timing,
            now: 0,
            started: 0,
            wires: Wires::new(timing),
            idle_since: vec![0; cores].into(),
            out: Vec::new(),
        }
    }

    pub fn restart(&mut self) {
        self.started = self.now;
    }

    /// The time from the last restart to the last report.
    pub fn elapsed(&self) -> Duration {
        Duration::from_secs(self.now - self.started) / self.timing.clock_hz
    }

    pub fn send(&mut self, tag: Tag, bytes: usize) {
        self.out.push(Sent {
            tag,
            start: self.wires.order(self.now, bytes),
            has_core: false,
            abort: 0,
        });
        self.dispatch();
    }

    pub fn abort(&mut self, tag: Tag) {
        if let Some(job) = self.out.iter_mut().find(|job| job.tag == tag) {
            job.abort = self.wires.order(self.now, 0);
        }
    }

    /// Moves the time on to the arrival of a report.
    pub fn receive(&mut self, tag: Tag, report: &Report) {
        let Some(index) = self.out.iter().position(|job| job.tag == tag) else {
            return;
        };
        let job = self.out.remove(index);
        let mut end = job.start + report.cycles;
        if report.status == Status::Aborted {
            // A simulation with no line to cross hears of an abort too soon.
            end = end.max(job.abort);
        }
        if job.has_core {
            self.idle_since.push_back(end);
            self.dispatch();
        }
        let bytes = trailer::BYTES + 2 * report.moves().len();
        self.now = self.now.max(self.wires.report(end, bytes));
    }

    fn dispatch(&mut self) {
        if let Some(job) = self.out.iter_mut().find(|job| !job.has_core)
            && let Some(idle) = self.idle_since.pop_front()
        {
            (job.start, job.has_core) = (job.start.max(idle), true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With their framing, a job crosses this line in 0.2 ms and a report in 0.08 ms.
    const TIMING: Timing = Timing {
        clock_hz: 25_000_000,
        baud: 3_000_000,
        round_trip_us: 1000,
    };

    /// The milliseconds that `jobs` take when all are sent at once.
    fn batch_ms(cores: usize, jobs: u8, each_ms: Time) -> f64 {
        let mut timeline = Timeline::new(cores, TIMING);
        let mut report = Report::decode(&[0; trailer::BYTES]).unwrap();
        report.cycles = each_ms * TIMING.millisecond();
        (0..jobs).for_each(|tag| timeline.send(tag, 48));
        (0..jobs).for_each(|tag| timeline.receive(tag, &report));
        1000.0 * timeline.elapsed().as_secs_f64()
    }

    #[test]
    fn the_slower_of_cores_and_line_sets_the_time() {
        for (cores, jobs, each_ms, ms) in [
            (1, 1, 10, 1.283 + 10.0),
            (4, 1, 10, 1.283 + 10.0),
            (1, 4, 10, 1.283 + 40.0),
            (2, 4, 10, 1.283 + 0.2 + 20.0),
            (4, 20, 0, 1.283 + 19.0 * 0.2),
        ] {
            let projected = batch_ms(cores, jobs, each_ms);
            assert!((projected - ms).abs() < 1e-3, "{projected} for {ms}");
        }
    }
}
