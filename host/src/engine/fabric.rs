//! Runs jobs one at a time, keeps the account, and aborts a job whose time is up.

use std::time::Duration;

use cellchess_hdl::job::{Job, Report, Status, layout::trailer};
use cellchess_rules::Position;

use super::{Cost, EngineError};
use crate::device::Device;

/// How often a wait for a report looks at the clock and the stop flag.
pub(super) const POLL: Duration = Duration::from_millis(1);
/// What the link adds to a job or a report.
const FRAMING_BYTES: usize = 8;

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
}

impl Fabric {
    pub fn new(device: Device) -> Self {
        let cost = Cost::default();
        Self { device, cost }
    }

    /// Runs a job on `position`, and aborts it once `interrupted` says so.
    pub fn run(
        &mut self,
        position: &Position,
        job: &Job,
        mut interrupted: impl FnMut() -> bool,
    ) -> Result<Report, EngineError> {
        let tag = self.device.submit(job)?;
        let mut aborted = false;
        let report = loop {
            match self.device.wait(POLL)? {
                Some((answered, report)) if answered == tag => break report,
                _ if !aborted && interrupted() => {
                    self.device.abort(tag)?;
                    aborted = true;
                }
                _ => {}
            }
        };
        self.cost.jobs += 1;
        self.cost.fabric_nodes += u64::from(report.nodes);
        self.cost.cycles += u64::from(report.cycles);
        self.cost.link_bytes += (job.encode().len() + trailer::BYTES + 2 * FRAMING_BYTES) as u64;

        let illegal = |best| !position.legal_moves().contains(&best);
        if report.best.is_some_and(illegal) || (report.status == Status::Aborted && !aborted) {
            return Err(EngineError::impossible(position));
        }
        Ok(report)
    }
}
