//! A fabric to give jobs to: a board, the simulated hardware, or the twin.
//!
//! All three are a [`Transport`], a stream of bytes, and the same code talks to each.
//!
//! ```
//! use std::sync::Arc;
//!
//! use cellchess::device::{Device, DeviceChoice};
//! use cellchess_protocol::job::{Job, TableImage};
//! use cellchess_rules::{Game, Position};
//!
//! let game = Arc::new(Game::chess());
//! let mut device = Device::open(&DeviceChoice::Twin, 1)?;
//! device.load(&TableImage::rules(&game))?;
//! assert_eq!(device.run(&Job::perft(&Position::start(&game), 3))?.leaves, 8902);
//! # Ok::<(), cellchess::device::DeviceError>(())
//! ```

mod choice;
mod design;
mod design_id;
mod discovery;
#[cfg(unix)]
mod emulator;
mod error;
mod frontpanel;
mod handshake;
mod heartbeat;
mod jobs;
mod line;
mod open;
mod selftest;
mod serial;
mod session;
mod simulated;
mod tables;
mod transport;
#[cfg(unix)]
mod tty;

use std::time::{Duration, Instant};

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::job::{Job, Report, TableImage};
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::{Order, Status, TAGS};

pub use cellchess_protocol::Evaluator;
pub use choice::{DeviceChoice, UnknownDevice};
pub use design::Design;
#[doc(hidden)]
pub use discovery::{FoundBoard, UsbPort, find_boards};
#[cfg(unix)]
#[doc(hidden)]
pub use emulator::Emulator;
pub use error::DeviceError;
#[doc(hidden)]
pub use frontpanel::FrontPanel;
pub use jobs::Tag;
#[doc(hidden)]
pub use selftest::Check;
#[doc(hidden)]
pub use simulated::Simulation;
pub use transport::Transport;

use jobs::Jobs;
use session::Session;
use tables::LoadedTables;

/// An open fabric, with empty hash tables. Dropping it aborts its jobs.
pub struct Device {
    session: Session,
    welcome: Status,
    name: String,
    evaluator: Evaluator,
    jobs: Jobs,
    tables: LoadedTables,
    /// What the cores' neurons hold, if this host has loaded them.
    neurons: Option<NeuronWeights>,
    /// Whether the cores may remember anything from a job.
    remembers: bool,
}

impl Device {
    /// What runs the fabric, and with how many cores, for people to read.
    pub fn description(&self) -> String {
        let plural = if self.cores() == 1 { "" } else { "s" };
        format!("{}, {} core{plural}", self.name, self.cores())
    }

    /// How many jobs run at once.
    pub fn cores(&self) -> usize {
        self.welcome.cores.into()
    }

    /// What its cores evaluate by.
    pub fn evaluator(&self) -> Evaluator {
        self.evaluator
    }

    /// The speeds of its clock and its link. A simulation has those of the default board.
    pub(crate) fn timing(&self) -> Timing {
        Timing {
            clock_hz: match self.welcome.identity.clock_khz {
                0 => Timing::ULX3S.clock_hz,
                khz => khz.saturating_mul(1000),
            },
            baud: self.session.baud().max(1),
            ..Timing::ULX3S
        }
    }

    /// How many jobs can be out at once, running or queued on the chip.
    pub fn capacity(&self) -> usize {
        TAGS
    }

    /// How many frames have arrived damaged, at either end. All were recovered.
    #[doc(hidden)]
    pub fn damaged_frames(&self) -> u64 {
        self.session.damaged_frames
    }

    /// Writes the words of `image` that the cores do not hold yet, after the jobs that are out.
    pub fn load(&mut self, image: &TableImage) -> Result<(), DeviceError> {
        let orders = self.tables.update(image.words());
        self.write_tables(orders)
    }

    /// Writes all that `scorer` needs and the cores lack. So a network's neurons go only once.
    pub(crate) fn load_scorer(&mut self, scorer: &Scorer) -> Result<(), DeviceError> {
        if let Some(weights) = scorer
            .neurons()
            .filter(|&it| Some(it) != self.neurons.as_ref())
        {
            self.neurons = None;
            let writes = Vec::from_iter(weights.writes(self.evaluator.neurons()));
            self.write_tables(tables::in_order(&writes))?;
            self.neurons = Some(weights.clone());
        }
        self.load(&scorer.tables())
    }

    /// Empties every core's hash table and killers, after the jobs that are out.
    pub fn forget(&mut self) -> Result<(), DeviceError> {
        if std::mem::take(&mut self.remembers) {
            self.write_tables(vec![Order::Table {
                address: FORGET_ADDRESS,
                words: vec![0],
            }])?;
        }
        Ok(())
    }

    /// Runs one job to its end. The reports of others are kept for [`wait`](Self::wait).
    pub fn run(&mut self, job: &Job) -> Result<Report, DeviceError> {
        let tag = self.submit(job)?;
        loop {
            self.listen(Duration::MAX)?;
            if let Some(report) = self.jobs.take(tag) {
                return Ok(report);
            }
        }
    }

    /// Queues a job. Jobs start in this order. With [`capacity`](Self::capacity)
    /// of them out, it first waits for one to end.
    pub fn submit(&mut self, job: &Job) -> Result<Tag, DeviceError> {
        let (tag, wire_tag) = loop {
            match self.jobs.begin() {
                Some(tags) => break tags,
                None => self.listen(Duration::MAX)?,
            }
        };
        self.remembers = true;
        self.session.order(Order::Job {
            tag: wire_tag,
            bytes: job.encode(),
        })?;
        Ok(tag)
    }

    /// The next report, in the order in which jobs ended. `None` after `timeout`,
    /// or at once if no job is out.
    pub fn wait(&mut self, timeout: Duration) -> Result<Option<(Tag, Report)>, DeviceError> {
        let (started, mut left) = (Instant::now(), Some(timeout));
        loop {
            match (self.jobs.take_oldest(), left) {
                (None, Some(left)) if self.jobs.any_out() => self.listen(left)?,
                (report, _) => return Ok(report),
            }
            left = timeout
                .checked_sub(started.elapsed())
                .filter(|left| !left.is_zero());
        }
    }

    /// Cuts a job short. It still gives one report, which is whole if the job had ended.
    pub fn abort(&mut self, tag: Tag) -> Result<(), DeviceError> {
        match self.jobs.abort(tag) {
            Some(tag) => self.session.order(Order::Abort { tag }),
            None => Ok(()),
        }
    }

    /// Tables wait in the chip's queue while any job runs. If they filled it, they would
    /// hold up the abort that is to end that job, so they go only when no job is out.
    fn write_tables(&mut self, orders: Vec<Order>) -> Result<(), DeviceError> {
        if orders.is_empty() {
            return Ok(());
        }
        while self.jobs.any_out() {
            self.listen(Duration::MAX)?;
        }
        orders
            .into_iter()
            .try_for_each(|order| self.session.order(order))?;
        self.session.confirm()
    }

    fn listen(&mut self, timeout: Duration) -> Result<(), DeviceError> {
        if self.session.reports.is_empty() {
            self.session.listen(timeout)?;
        }
        while let Some((wire_tag, bytes)) = self.session.reports.pop_front() {
            let report = Report::decode(&bytes).map_err(|error| self.session.faulty(error))?;
            if !self.jobs.finish(wire_tag, report) {
                return Err(self
                    .session
                    .faulty("it reports on a job that it was not given"));
            }
        }
        Ok(())
    }
}
