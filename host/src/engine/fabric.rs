//! The device, with an account of the work that it does and the time that a board would take.

use std::time::Duration;

use cellchess_protocol::job::{Job, Report, Status};
use cellchess_rules::Position;

use super::timeline::Timeline;
use super::{Cost, EngineError};
use crate::device::{Device, Tag};

/// How often a wait for a report looks at the clock and the stop flag.
pub(super) const POLL: Duration = Duration::from_millis(1);

/// Why a tree was left unfinished.
pub(super) enum Halt {
    /// A limit was reached, or the caller said stop.
    Limit,
    Failed(EngineError),
}

impl From<EngineError> for Halt {
    fn from(error: EngineError) -> Self {
        Self::Failed(error)
    }
}

impl Halt {
    /// Turns a limit into `None`, since only a failure is an error.
    pub fn allow_limit<T>(result: Result<T, Self>) -> Result<Option<T>, EngineError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Limit) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}

pub(super) struct Fabric {
    pub device: Device,
    pub cost: Cost,
    /// The most jobs of a search that run at once.
    pub cores_in_use: usize,
    timeline: Timeline<Tag>,
}

impl Fabric {
    pub fn new(device: Device) -> Self {
        Self {
            timeline: Timeline::new(device.cores(), device.timing()),
            cost: Cost::default(),
            cores_in_use: device.cores(),
            device,
        }
    }

    /// How many jobs may be out. A job takes any idle core, so a cap on cores leaves no queue.
    pub fn capacity(&self) -> usize {
        if self.cores_in_use < self.device.cores() {
            self.cores_in_use
        } else {
            self.device.capacity()
        }
    }

    /// Starts the account of a new search.
    pub fn reset_cost(&mut self) {
        self.cost = Cost::default();
        self.timeline.restart();
    }

    /// Runs one job on `position`, and aborts it once `interrupted` says so.
    pub fn run(
        &mut self,
        position: &Position,
        job: &Job,
        mut interrupted: impl FnMut() -> bool,
    ) -> Result<Report, EngineError> {
        let tag = self.submit(job)?;
        let mut aborted = false;
        loop {
            match self.wait()? {
                Some((answered, report)) if answered == tag => {
                    return checked(report, position, aborted);
                }
                _ if !aborted && interrupted() => {
                    self.abort(tag)?;
                    aborted = true;
                }
                _ => {}
            }
        }
    }

    pub fn submit(&mut self, job: &Job) -> Result<Tag, EngineError> {
        let tag = self.device.submit(job)?;
        self.timeline.send(tag, job.encode().len());
        self.cost.jobs += 1;
        Ok(tag)
    }

    pub fn abort(&mut self, tag: Tag) -> Result<(), EngineError> {
        self.timeline.abort(tag);
        Ok(self.device.abort(tag)?)
    }

    /// The next report, if one comes within [`POLL`].
    pub fn wait(&mut self) -> Result<Option<(Tag, Report)>, EngineError> {
        let answer = self.device.wait(POLL)?;
        if let Some((tag, report)) = &answer {
            self.cost.fabric_nodes += u64::from(report.nodes);
            self.device.remembered_nodes += u64::from(report.nodes);
            self.cost.cycles += report.cycles;
            self.timeline.receive(*tag, report);
            self.cost.board_time = self.timeline.elapsed();
        }
        Ok(answer)
    }
}

/// The report, unless no sound core could have sent it for a job on `position`.
pub(super) fn checked(
    report: Report,
    position: &Position,
    aborted: bool,
) -> Result<Report, EngineError> {
    let illegal = |best| !position.legal_moves().contains(&best);
    if report.best.is_some_and(illegal) || (report.status == Status::Aborted && !aborted) {
        return Err(EngineError::impossible(position));
    }
    Ok(report)
}
