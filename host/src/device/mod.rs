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

mod baud_search;
mod choice;
mod design;
mod design_id;
mod discovery;
#[cfg(unix)]
mod emulator;
mod environment;
mod error;
mod facts;
mod frontpanel;
mod handshake;
mod heartbeat;
mod jobs;
mod line;
mod loading;
mod memory_test;
mod one_core;
mod open;
mod overheard;
pub(crate) mod port_list;
mod selftest;
mod serial;
mod session;
mod simulated;
mod soak;
mod spot_check;
mod tables;
mod transport;
#[cfg(unix)]
mod tty;

use std::time::{Duration, Instant};

use cellchess_protocol::Size;
use cellchess_protocol::job::layout::{ALARM_ADDRESS, FORGET_ADDRESS, THREADS_ADDRESS};
use cellchess_protocol::job::{Job, Report, TableImage};
use cellchess_protocol::network::Weights;
use cellchess_protocol::search::SDRAM_TABLE_BITS;
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::{Order, Status, most_jobs};

pub use cellchess_protocol::Evaluator;
pub use choice::{DeviceChoice, UnknownDevice};
pub use design::Design;
pub use discovery::{FoundBoard, UsbPort, find_boards};
#[cfg(unix)]
pub use emulator::Emulator;
pub use error::DeviceError;
pub use facts::Facts;
pub use frontpanel::FrontPanel;
pub use jobs::Tag;
pub use selftest::Check;
pub use simulated::Simulation;
pub use soak::{Difference, Soak};
pub(crate) use spot_check::SpotChecks;
pub use transport::Transport;

use jobs::Jobs;
use session::Session;
use tables::LoadedTables;

/// The size of the board's SDRAM.
pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 8 << SDRAM_TABLE_BITS >> 20;
/// What messages call the XEM6010, which has no port.
const XEM6010: &str = "xem6010";

/// An open fabric, with empty hash tables. Dropping it aborts its jobs.
pub struct Device {
    session: Session,
    welcome: Status,
    name: String,
    size: Size,
    jobs: Jobs,
    tables: LoadedTables,
    /// The network that it holds whole, and the one whose block RAMs it powered up with and still has.
    weights: Option<Weights>,
    preloaded: Option<Weights>,
    /// The size of the transposition table, where it has SDRAM.
    hash_megabytes: usize,
    /// Whether the cores may remember anything from a job.
    remembers: bool,
    /// Those of the searches since the cores last forgot.
    pub(crate) remembered_nodes: u64,
    /// Whether the SDRAM may be used: it has passed its test, and the user has not ruled it out.
    has_sdram: bool,
    /// Its speeds, where the fabric and the link do not tell them.
    assumed: Timing,
    /// Whether it is at the far end of a link that can fail, as a board is.
    is_plugged_in: bool,
    /// As measured on connecting.
    round_trip: Option<Duration>,
}

impl Device {
    /// What runs the fabric, and with how many cores, for people to read.
    pub fn description(&self) -> String {
        let plural = if self.cores() == 1 { "" } else { "s" };
        let memory = if self.has_sdram {
            ""
        } else {
            ", without SDRAM"
        };
        format!("{}, {} core{plural}{memory}", self.name, self.cores())
    }

    /// How many jobs run at once.
    pub fn cores(&self) -> usize {
        self.welcome.cores.into()
    }

    /// What its cores evaluate by.
    pub fn evaluator(&self) -> Evaluator {
        self.size.evaluator
    }

    /// The speeds of its clock and its link. A simulation has those of the default board.
    pub(crate) fn timing(&self) -> Timing {
        Timing {
            clock_hz: match self.welcome.identity.clock_khz {
                0 => self.assumed.clock_hz,
                khz => khz.saturating_mul(1000),
            },
            baud: self.session.baud().max(1),
            ..self.assumed
        }
    }

    /// Whether it is the RTL on a simulator, where a cycle takes long and a round trip does not.
    pub(crate) fn is_slow(&self) -> bool {
        !self.welcome.is_twin && self.welcome.identity.clock_khz == 0
    }

    /// Whether it is at the far end of a link, so that the host did not choose its cores.
    pub(crate) fn is_plugged_in(&self) -> bool {
        self.is_plugged_in
    }

    /// Whether it is the twin, in this program.
    pub(crate) fn is_own_twin(&self) -> bool {
        self.welcome.is_twin && !self.is_plugged_in
    }

    /// Whether it runs in real time: a bitstream, and no simulation of one.
    fn is_silicon(&self) -> bool {
        self.is_plugged_in && self.welcome.identity.clock_khz != 0
    }

    /// How many jobs can be out at once, running or queued on the chip.
    pub fn capacity(&self) -> usize {
        most_jobs(self.cores())
    }

    /// How many frames have arrived damaged, at either end. All were recovered.
    pub fn damaged_frames(&self) -> u64 {
        self.session.damaged_frames
    }

    /// Writes the words of `image` that the cores do not hold yet, after the jobs that are out.
    pub fn load(&mut self, image: &TableImage) -> Result<(), DeviceError> {
        let orders = self.tables.update(image.words());
        self.write_tables(orders)
    }

    /// Has the fabric abort every job from so many cycles on, or with 0, no longer. No job may be out.
    pub(crate) fn set_alarm(&mut self, cycles: u32) -> Result<(), DeviceError> {
        self.post(ALARM_ADDRESS, vec![cycles as u16, (cycles >> 16) as u16])
    }

    /// Lets the cores of a twin run on threads, where they are quicker but never repeat a search.
    pub(crate) fn allow_threads(&mut self, allowed: bool) -> Result<(), DeviceError> {
        if self.welcome.is_twin && self.cores() > 1 {
            self.post(THREADS_ADDRESS, vec![allowed.into()])?;
        }
        Ok(())
    }

    /// Empties the hash tables, the killers and the history, after the jobs that are out.
    pub fn forget(&mut self) -> Result<(), DeviceError> {
        self.remembered_nodes = 0;
        if std::mem::take(&mut self.remembers) {
            self.write_tables(Order::tables(&[(FORGET_ADDRESS, 0)]).collect())?;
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

    /// Writes a few words, without waiting a round trip to hear that they came.
    fn post(&mut self, address: u16, words: Vec<u16>) -> Result<(), DeviceError> {
        self.session.order(Order::Table { address, words })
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
