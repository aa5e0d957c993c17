//! The twin of the link, in front of the searches.

mod schedule;
mod threads;
mod worker;

use std::collections::VecDeque;

use cellchess_protocol::Size;
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::{
    Command, Identity, MAX_CORES, NO_SESSION, Reply, Request, Status, TAGS, Unframer,
};

use crate::Searcher;
use schedule::Schedule;

/// The stack that is ample for the deepest search.
const STACK_BYTES: usize = 8 << 20;

/// Reads the host's bytes, runs the cores, and writes their replies.
pub struct TwinLink {
    unframer: Unframer,
    status: Status,
    status_owed: bool,
    schedule: Schedule,
    /// The newest reports, oldest first, in case the host asks again.
    kept: VecDeque<Reply>,
    /// How many of those, from the end, are yet to be sent.
    unsent: usize,
}

impl TwinLink {
    /// A twin of this `size`, which runs by `timing`.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`] searches.
    pub fn new(size: Size, timing: Timing) -> Self {
        let cores = size.searches;
        assert!(
            (1..=MAX_CORES).contains(&cores),
            "a link serves 1 to {MAX_CORES} cores"
        );
        Self {
            unframer: Unframer::default(),
            status: Status {
                cores: cores as u8,
                is_twin: true,
                identity: Identity::of(size),
                ..Status::default()
            },
            status_owed: false,
            schedule: Schedule::new(Searcher::chip(size), timing),
            kept: VecDeque::new(),
            unsent: 0,
        }
    }

    fn obey(&mut self, request: Request) {
        self.status.stamp = request.stamp;
        match request.command {
            Command::Hello { session } => self.restart(session),
            Command::Poll => {}
            Command::Resend { from } => {
                let missing = self.status.reports.wrapping_sub(from);
                self.unsent = self.kept.len().min(missing.into());
            }
            Command::Order { number, order } => {
                let is_next = self.status.session != NO_SESSION && number == self.status.orders;
                if is_next && self.schedule.accept(order) {
                    self.status.orders = number.wrapping_add(1);
                }
            }
        }
    }

    fn restart(&mut self, session: u16) {
        self.schedule.clear();
        self.kept.clear();
        self.unsent = 0;
        self.status = Status {
            session,
            orders: 0,
            reports: 0,
            ..self.status
        };
    }

    fn report(&mut self, tag: u8, bytes: Vec<u8>) {
        if self.kept.len() == TAGS {
            self.kept.pop_front();
        }
        let number = self.status.reports;
        self.kept.push_back(Reply::Report { number, tag, bytes });
        self.status.reports = number.wrapping_add(1);
        self.unsent = self.kept.len().min(self.unsent + 1);
    }

    /// Takes bytes from the host.
    pub fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let Some(frame) = self.unframer.push(byte) else {
                continue;
            };
            self.status_owed = true;
            match frame.and_then(|contents| Request::decode(&contents)) {
                Ok(request) => self.obey(request),
                Err(_) => self.status.damaged = self.status.damaged.wrapping_add(1),
            }
        }
    }

    /// Runs for a moment, and appends what the fabric sends to `replies`.
    pub fn advance(&mut self, replies: &mut Vec<u8>) {
        if let Some((tag, bytes)) = self.schedule.run() {
            self.report(tag, bytes);
        }
        let unsent = self.kept.len() - std::mem::take(&mut self.unsent)..;
        self.kept
            .range(unsent)
            .for_each(|report| report.encode(replies));
        if std::mem::take(&mut self.status_owed) {
            Reply::Status(self.status).encode(replies);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.schedule.is_busy()
    }
}
