//! The model behind `board_ms`: when each report would reach the host, were the device a ULX3S.
//!
//! It follows the jobs as the host sends them, and needs only the cycles that each report states.
//! Jobs start in order, each once it has crossed the line and a core is free. The host answers a
//! report at once, since its few microseconds vanish in the round trip.

use std::collections::VecDeque;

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
    now: Time,
    wires: Wires,
    /// When each core without a job fell idle, earliest first.
    idle_since: VecDeque<Time>,
    /// The jobs that are out, oldest first.
    out: Vec<Sent<Tag>>,
}

impl<Tag: PartialEq> Timeline<Tag> {
    pub fn new(cores: usize) -> Self {
        Self {
            now: 0,
            wires: Wires::new(Timing::ULX3S),
            idle_since: vec![0; cores].into(),
            out: Vec::new(),
        }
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

    /// Takes a report, and gives the time that the host waited for it.
    pub fn receive(&mut self, tag: Tag, report: &Report) -> Time {
        let Some(index) = self.out.iter().position(|job| job.tag == tag) else {
            return 0;
        };
        let job = self.out.remove(index);
        let mut end = job.start + Time::from(report.cycles);
        if report.status == Status::Aborted {
            // A simulation with no line to cross hears of an abort too soon.
            end = end.max(job.abort);
        }
        if job.has_core {
            self.idle_since.push_back(end);
            self.dispatch();
        }
        let bytes = trailer::BYTES + 2 * report.moves().len();
        let waited = self.wires.report(end, bytes).saturating_sub(self.now);
        self.now += waited;
        waited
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
    use cellchess_protocol::timing::MILLISECOND;

    use super::*;

    /// The milliseconds that `jobs` take when all are sent at once. With their framing, a job
    /// crosses the line in 0.2 ms and a report in 0.08 ms.
    fn batch_ms(cores: usize, jobs: u8, each: Time) -> f64 {
        let mut timeline = Timeline::new(cores);
        let mut report = Report::decode(&[0; trailer::BYTES]).unwrap();
        report.cycles = each as u32;
        (0..jobs).for_each(|tag| timeline.send(tag, 48));
        let waits = (0..jobs).map(|tag| timeline.receive(tag, &report));
        waits.sum::<Time>() as f64 / MILLISECOND as f64
    }

    #[test]
    fn the_slower_of_cores_and_line_sets_the_time() {
        for (cores, jobs, each, ms) in [
            (1, 1, 10 * MILLISECOND, 1.28 + 10.0),
            (4, 1, 10 * MILLISECOND, 1.28 + 10.0),
            (1, 4, 10 * MILLISECOND, 1.28 + 40.0),
            (2, 4, 10 * MILLISECOND, 1.28 + 0.2 + 20.0),
            (4, 20, 0, 1.28 + 19.0 * 0.2),
        ] {
            let projected = batch_ms(cores, jobs, each);
            assert!((projected - ms).abs() < 1e-3, "{projected} for {ms}");
        }
    }
}
