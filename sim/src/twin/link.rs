//! The twin of the link, in front of the twins of the cores.

use std::collections::VecDeque;

use cellchess_hdl::link::wire::{
    Command, MAX_CORES, NO_SESSION, Order, QUEUE_BYTES, Reply, Request, Status, TAGS, Unframer,
};

use super::worker::Worker;
use crate::{Activity, SimError, SimulatedFabric};

/// The whole fabric's twin. Its cores take turns on the caller's thread, a thousand
/// nodes at a time: more of them behave like a bigger chip, but are no faster.
pub struct TwinFabric {
    unframer: Unframer,
    status: Status,
    status_owed: bool,
    queue: VecDeque<Order>,
    aborted: [bool; TAGS],
    workers: Vec<Worker>,
    /// The newest reports, oldest first, in case the host asks again.
    kept: VecDeque<Reply>,
    /// How many of those, from the end, are yet to be sent.
    unsent: usize,
}

impl TwinFabric {
    /// A twin with `cores` search cores.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`] of them.
    pub fn new(cores: usize) -> Self {
        assert!(
            (1..=MAX_CORES).contains(&cores),
            "a link serves 1 to {MAX_CORES} cores"
        );
        Self {
            unframer: Unframer::default(),
            status: Status {
                cores: cores as u8,
                is_twin: true,
                ..Status::default()
            },
            status_owed: false,
            queue: VecDeque::new(),
            aborted: [false; TAGS],
            workers: (0..cores).map(|_| Worker::new()).collect(),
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
                if self.status.session != NO_SESSION && number == self.status.orders {
                    self.accept(order);
                }
            }
        }
    }

    fn restart(&mut self, session: u16) {
        for worker in &mut self.workers {
            while worker.tag().is_some() {
                worker.resume(true);
            }
        }
        self.queue.clear();
        self.kept.clear();
        self.unsent = 0;
        self.status = Status {
            session,
            orders: 0,
            reports: 0,
            ..self.status
        };
    }

    fn accept(&mut self, order: Order) {
        if let Order::Abort { tag } = order {
            self.aborted[usize::from(tag)] = true;
        } else {
            if self
                .queue
                .iter()
                .chain([&order])
                .map(queued_bytes)
                .sum::<usize>()
                > QUEUE_BYTES
            {
                return;
            }
            if let Order::Job { tag, .. } = order {
                self.aborted[usize::from(tag)] = false;
            }
            self.queue.push_back(order);
        }
        self.status.orders = self.status.orders.wrapping_add(1);
    }

    /// Empties the queue as far as there are free cores.
    fn dispatch(&mut self) {
        while let Some(order) = self.queue.pop_front() {
            let first_free = self
                .workers
                .iter()
                .position(|worker| worker.tag().is_none());
            let all_free = self.workers.iter().all(|worker| worker.tag().is_none());
            match (order, first_free) {
                (Order::Job { tag, bytes }, Some(core)) => self.workers[core].start(tag, bytes),
                (Order::Table { address, words }, _) if all_free => {
                    for core in self.workers.iter_mut().filter_map(Worker::idle_core) {
                        for (offset, &word) in (0..).zip(&words) {
                            core.write_table(address.wrapping_add(offset) & 0xfff, word);
                        }
                    }
                }
                (waiting, _) => return self.queue.push_front(waiting),
            }
        }
    }

    fn search(&mut self) {
        for worker in &mut self.workers {
            let Some(tag) = worker.tag() else { continue };
            if let Some(bytes) = worker.resume(self.aborted[usize::from(tag)]) {
                if self.kept.len() == TAGS {
                    self.kept.pop_front();
                }
                self.kept.push_back(Reply::Report {
                    number: self.status.reports,
                    tag,
                    bytes,
                });
                self.status.reports = self.status.reports.wrapping_add(1);
                self.unsent = self.kept.len().min(self.unsent + 1);
            }
        }
    }
}

/// The hardware's queue holds an order's kind and argument too.
fn queued_bytes(order: &Order) -> usize {
    3 + match order {
        Order::Job { bytes, .. } => bytes.len(),
        Order::Table { words, .. } => 2 * words.len(),
        Order::Abort { .. } => 0,
    }
}

impl SimulatedFabric for TwinFabric {
    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let Some(frame) = self.unframer.push(byte) else {
                continue;
            };
            self.status_owed = true;
            match frame.and_then(|contents| Request::decode(&contents)) {
                Ok(request) => self.obey(request),
                Err(_) => self.status.damaged = self.status.damaged.wrapping_add(1),
            }
            self.dispatch();
        }
    }

    fn advance(&mut self, replies: &mut Vec<u8>) -> Result<Activity, SimError> {
        self.search();
        self.dispatch();
        let unsent = self.kept.len() - std::mem::take(&mut self.unsent)..;
        self.kept
            .range(unsent)
            .for_each(|report| report.encode(replies));
        if std::mem::take(&mut self.status_owed) {
            Reply::Status(self.status).encode(replies);
        }
        let busy = self.workers.iter().any(|worker| worker.tag().is_some());
        Ok(if busy { Activity::Busy } else { Activity::Idle })
    }
}
