//! Gets every order to the fabric and every report back, once and in order.
//!
//! Bytes never overtake each other. So when a status echoes the stamp of a frame
//! or a later one, and does not show that frame's effect, the frame is lost.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use cellchess_protocol::wire::{Command, NO_SESSION, Order, Reply, Status};

use super::DeviceError;
use super::heartbeat::Heartbeat;
use super::line::{Line, Stamp};

/// Orders that may be unconfirmed at once: well short of where their numbers wrap.
const WINDOW: usize = 64;

/// How often one frame may be lost in a row. With one byte in 50 damaged, a job
/// runs out of tries less than once in 10^15 times.
const MAX_TRIES: u32 = 200;

pub(super) struct Session {
    pub port: String,
    /// Reports in order, each with its tag.
    pub reports: VecDeque<(u8, Vec<u8>)>,
    /// Frames that arrived damaged, at either end.
    pub damaged_frames: u64,
    line: Line,
    heartbeat: Heartbeat,
    /// The newest status. Its `orders` is the number of the first unconfirmed one.
    status: Status,
    /// Each with the stamp that it was last sent under.
    unconfirmed: VecDeque<(Order, Stamp)>,
    order_tries: u32,
    next_report: u8,
    /// The last request to send reports again.
    resend_stamp: Stamp,
    report_tries: u32,
}

impl Session {
    pub fn new(line: Line, welcome: Status, port: &str) -> Self {
        Self {
            port: port.to_owned(),
            reports: VecDeque::new(),
            damaged_frames: 0,
            line,
            heartbeat: Heartbeat::new(Instant::now()),
            status: welcome,
            unconfirmed: VecDeque::new(),
            order_tries: 0,
            next_report: 0,
            resend_stamp: 0,
            report_tries: 0,
        }
    }

    pub fn baud(&self) -> u32 {
        self.line.baud()
    }

    pub fn order(&mut self, order: Order) -> Result<(), DeviceError> {
        while self.unconfirmed.len() == WINDOW {
            self.listen(Duration::MAX)?;
        }
        let number = self
            .status
            .orders
            .wrapping_add(self.unconfirmed.len() as u8);
        let stamp = self.line.write_order(number, &order);
        self.unconfirmed.push_back((order, stamp));
        self.heartbeat.sent(Instant::now());
        self.line.flush()
    }

    /// Waits until the fabric has every order.
    pub fn confirm(&mut self) -> Result<(), DeviceError> {
        while !self.unconfirmed.is_empty() {
            self.listen(Duration::MAX)?;
        }
        Ok(())
    }

    /// Deals with what the fabric sends next. Returns after `timeout` or sooner.
    pub fn listen(&mut self, timeout: Duration) -> Result<(), DeviceError> {
        let until_poll = self
            .heartbeat
            .due()
            .saturating_duration_since(Instant::now());
        let replies = self.line.read(timeout.min(until_poll))?;
        let now = Instant::now();
        for reply in replies {
            match reply {
                Ok(Reply::Status(status)) => self.take_status(status, now)?,
                Ok(Reply::Report { number, tag, bytes }) if number == self.next_report => {
                    self.reports.push_back((tag, bytes));
                    self.next_report = number.wrapping_add(1);
                    // No sign of health: a fabric that has gone deaf still empties its queue.
                    self.report_tries = 0;
                }
                Ok(Reply::Report { .. }) => self.ask_for_reports(now)?,
                Ok(Reply::OtherVersion(version)) => {
                    return Err(DeviceError::OtherVersion {
                        port: self.port.clone(),
                        version,
                    });
                }
                Err(_) => self.note_damage(1, now),
            }
        }
        if now >= self.heartbeat.due() {
            self.heartbeat.polled(now);
            if self.line.is_lost_after(self.heartbeat.silence()) {
                return Err(match self.heartbeat.hears_noise() {
                    true => DeviceError::Noisy(self.port.clone()),
                    false => DeviceError::Silent(self.port.clone()),
                });
            }
            self.line.write(Command::Poll);
        }
        self.line.flush()
    }

    pub fn faulty(&self, what: impl ToString) -> DeviceError {
        DeviceError::Faulty {
            port: self.port.clone(),
            what: what.to_string(),
        }
    }

    fn take_status(&mut self, status: Status, now: Instant) -> Result<(), DeviceError> {
        if status.session != self.status.session {
            return Err(DeviceError::Restarted(self.port.clone()));
        }
        let confirmed = usize::from(status.orders.wrapping_sub(self.status.orders));
        if confirmed > self.unconfirmed.len() {
            return Err(self.faulty("it confirms orders that were never sent"));
        }
        let before = std::mem::replace(&mut self.status, status);
        if status.stamp != before.stamp {
            self.heartbeat.heard(now);
        }
        if status.damaged != before.damaged {
            self.note_damage(status.damaged.wrapping_sub(before.damaged), now);
        }
        if confirmed > 0 {
            self.unconfirmed.drain(..confirmed);
            self.order_tries = 0;
        }
        if self
            .unconfirmed
            .front()
            .is_some_and(|(_, stamp)| self.is_past(*stamp))
        {
            self.send_orders_again(now)?;
        }
        if status.reports != self.next_report {
            self.ask_for_reports(now)?;
        }
        Ok(())
    }

    /// Whether the frame with this stamp has reached the fabric, or never will.
    fn is_past(&self, stamp: Stamp) -> bool {
        stamp <= self.line.echoed(self.status.stamp)
    }

    fn note_damage(&mut self, frames: u8, now: Instant) {
        self.damaged_frames += u64::from(frames);
        self.heartbeat.alarmed(now);
    }

    /// The fabric ignored all that followed the lost order, so all go again.
    fn send_orders_again(&mut self, now: Instant) -> Result<(), DeviceError> {
        count_try(&mut self.order_tries, &self.port)?;
        for (place, (order, stamp)) in (0..).zip(&mut self.unconfirmed) {
            *stamp = self
                .line
                .write_order(self.status.orders.wrapping_add(place), order);
        }
        self.heartbeat.sent(now);
        Ok(())
    }

    /// Only one such request is ever under way. A second could arrive after the
    /// reports had, and ask for pages that hold newer reports by then.
    fn ask_for_reports(&mut self, now: Instant) -> Result<(), DeviceError> {
        if self.is_past(self.resend_stamp) {
            count_try(&mut self.report_tries, &self.port)?;
            self.resend_stamp = self.line.write(Command::Resend {
                from: self.next_report,
            });
            self.heartbeat.sent(now);
        }
        Ok(())
    }
}

fn count_try(tries: &mut u32, port: &str) -> Result<(), DeviceError> {
    *tries += 1;
    if *tries > MAX_TRIES {
        return Err(DeviceError::Noisy(port.to_owned()));
    }
    Ok(())
}

impl Drop for Session {
    /// Says goodbye, which stops the cores. If that is lost, the next hello does it.
    fn drop(&mut self) {
        // A simulation that has just panicked would do so again, and that aborts the process.
        if !std::thread::panicking() {
            self.line.write(Command::Hello {
                session: NO_SESSION,
            });
            let _ = self.line.flush();
        }
    }
}
