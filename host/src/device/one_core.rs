//! Putting jobs to one chosen core.

use std::time::{Duration, Instant};

use cellchess_protocol::job::{Job, Report};
use cellchess_rules::Position;

use super::{Device, DeviceError};

/// No test gives a board a job of a tenth of this.
const HUNG_AFTER: Duration = Duration::from_secs(10);

impl Device {
    /// Runs `jobs` in turn on `core`. A job goes to any idle core, so the others are kept busy
    /// with a count from `start`, which also loads the power supply as a game does. No job may be out.
    pub(super) fn run_on_core<'a>(
        &mut self,
        core: usize,
        start: &Position,
        jobs: impl IntoIterator<Item = &'a Job>,
    ) -> Result<Vec<Report>, DeviceError> {
        // Any deeper, and it could run out of room for its lists before it was aborted.
        let (endless, mut blockers) = (Job::perft(start, 12), Vec::new());
        for _ in 0..self.cores() {
            blockers.push(self.submit(&endless)?);
        }
        // Jobs start in order, so the last one's report shows that the rest have their cores. A
        // core that was freed any sooner could take one of those.
        let last = blockers[self.cores() - 1];
        self.abort(last)?;
        if blockers[core] != last {
            self.until(|device| device.jobs.take(last))?;
            blockers.push(self.submit(&endless)?);
            self.abort(blockers[core])?;
        }
        let mut reports = Vec::new();
        for job in jobs {
            let tag = self.submit(job)?;
            reports.push(self.until(|device| device.jobs.take(tag))?);
        }
        blockers.into_iter().try_for_each(|tag| self.abort(tag))?;
        self.until(|device| (!device.jobs.any_out()).then_some(()))?;
        while self.jobs.take_oldest().is_some() {}
        Ok(reports)
    }

    /// Runs a short job. On a chip that misses timing a core may hang while the link still answers.
    pub(super) fn run_briefly(&mut self, job: &Job) -> Result<Report, DeviceError> {
        let tag = self.submit(job)?;
        self.until(|device| device.jobs.take(tag))
    }

    fn until<T>(
        &mut self,
        mut found: impl FnMut(&mut Self) -> Option<T>,
    ) -> Result<T, DeviceError> {
        let mut waited = Duration::ZERO;
        loop {
            if let Some(it) = found(self) {
                return Ok(it);
            }
            if self.is_silicon() && waited > HUNG_AFTER {
                return Err(self.session.faulty("a core never ends a short job"));
            }
            let started = Instant::now();
            self.listen(Duration::MAX)?;
            // A longer wait was a suspended computer's.
            waited += started.elapsed().min(Duration::from_secs(1));
        }
    }
}
