//! Now and then during play, one core and the twin get the same job. No board has confirmed the
//! clock, and a chip that just misses it would else only play badly.

use std::time::{Duration, Instant};

use cellchess_evaluation::Scorer;
use cellchess_protocol::Policy;
use cellchess_protocol::job::{Features, Job, Status, TableImage};
use cellchess_rules::{Position, Score};

use super::selftest::outcome;
use super::{Device, DeviceError, Simulation};

const INTERVAL: Duration = Duration::from_secs(2);
/// About a millisecond, for a core or for the twin.
const NODES: u32 = 400;
/// With these a job neither reads nor writes what the cores remember, so play is not changed.
const FORGETFUL: Features = Features::ALL.without(
    Features::HASH
        .union(Features::KILLERS)
        .union(Features::DRAWS),
);

#[derive(Default)]
pub(crate) struct SpotChecks {
    twin: Option<Device>,
    last: Option<Instant>,
    made: usize,
}

impl SpotChecks {
    /// Whether `device` is behind a real link, and has not been checked for a while.
    pub fn is_due(&self, device: &Device) -> bool {
        device.is_plugged_in && self.last.is_none_or(|last| last.elapsed() >= INTERVAL)
    }

    /// Checks the next core. `device` holds the game's rules, `scorer` and `policy`.
    pub fn check(
        &mut self,
        device: &mut Device,
        position: &Position,
        scorer: &Scorer,
        policy: &Policy,
    ) -> Result<(), DeviceError> {
        let twin = match &mut self.twin {
            Some(twin) => twin,
            none => none.insert(device.twin()?),
        };
        twin.load(&TableImage::rules(position.game()))?;
        twin.load_search(scorer, policy)?;
        // A job that runs out of nodes has no score to compare.
        let mut deepest = None;
        for depth in 1..=6 {
            let job = Job::search(position, depth, -Score::INFINITE, Score::INFINITE);
            let job = job.features(FORGETFUL).budget(NODES);
            let report = twin.run(&job)?;
            if report.status != Status::Done {
                break;
            }
            deepest = Some((job, outcome(position, &report)));
        }
        let Some((job, expected)) = deepest else {
            return Ok(());
        };
        let core = self.made % device.cores();
        let start = Position::start(position.game());
        let found = outcome(position, &device.run_on_core(core, &start, [&job])?[0]);
        if found != expected {
            let what = format!(
                "in {} core {core} found {found}, not {expected}",
                position.fen()
            );
            let port = device.session.port.clone();
            return Err(DeviceError::WrongAnswer { port, what });
        }
        (self.last, self.made) = (Some(Instant::now()), self.made + 1);
        Ok(())
    }
}

impl Device {
    /// A twin of this device's size, with its transposition table.
    pub(super) fn twin(&self) -> Result<Self, DeviceError> {
        Ok(Self {
            has_sdram: self.has_sdram,
            ..Self::simulate(Simulation::twin_of(self.size)?)?
        })
    }
}
