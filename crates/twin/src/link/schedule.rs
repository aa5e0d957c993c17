//! The twin's queue and cores, run in the order in which things would happen on the board.
//!
//! Time here is the board's. It stands still while the host thinks, and each report moves it on to
//! the moment when that report would arrive. So a search on many cores sees its reports in the
//! board's order, loses what a late abort would lose there, and repeats exactly. The host can
//! give that up for speed, and have the jobs run on [`Threads`].

use std::collections::VecDeque;

use cellchess_protocol::job::layout::{ALARM_ADDRESS, THREADS_ADDRESS};
use cellchess_protocol::timing::{Time, Timing, Wires};
use cellchess_protocol::wire::{Order, QUEUE_BYTES, TAGS};

use super::threads::Threads;
use super::worker::Worker;
use crate::Searcher;

/// A job's tag, and its report.
type Report = (u8, Vec<u8>);

/// Of events at one moment, the first named comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// The oldest report on the line reaches the host.
    Delivery,
    /// The job that ended first is reported.
    Ending,
    /// The oldest order leaves the queue.
    Dispatch,
    /// This core searches on.
    Work(usize),
}

pub(super) struct Schedule {
    /// When the host had its last report, and so when it sends what comes next.
    now: Time,
    timing: Timing,
    wires: Wires,
    /// Jobs and tables, each with when it reaches the chip.
    queue: VecDeque<(Time, Order)>,
    /// By tag: when its abort reaches the chip.
    aborts: [Option<Time>; TAGS],
    workers: Vec<Worker>,
    threads: Threads,
    uses_threads: bool,
    /// The alarm's low word, and when it rings.
    alarm: (u16, Time),
    /// A core runs a little ahead of the others, so a report waits here for its moment.
    ended: VecDeque<(Time, Report)>,
    on_the_line: VecDeque<(Time, Report)>,
}

impl Schedule {
    pub fn new(cores: Vec<Searcher>, timing: Timing) -> Self {
        Self {
            now: 0,
            timing,
            wires: Wires::new(timing),
            queue: VecDeque::new(),
            aborts: [None; TAGS],
            workers: cores.into_iter().map(Worker::new).collect(),
            threads: Threads::new(),
            uses_threads: false,
            alarm: (0, Time::MAX),
            ended: VecDeque::new(),
            on_the_line: VecDeque::new(),
        }
    }

    /// Takes an order, unless the queue is too full for it.
    pub fn accept(&mut self, order: Order) -> bool {
        let queued = self.queue.iter().map(|(_, order)| order).chain([&order]);
        let is_full = queued.map(queued_bytes).sum::<usize>() > QUEUE_BYTES;
        match order {
            Order::Abort { tag } => {
                self.aborts[usize::from(tag)] = Some(self.wires.order(self.now, 0));
                self.threads.set_abort(tag, true);
            }
            _ if is_full => return false,
            Order::Job { tag, ref bytes } => {
                self.aborts[usize::from(tag)] = None;
                self.threads.set_abort(tag, false);
                let arrival = self.wires.order(self.now, bytes.len());
                self.queue.push_back((arrival, order));
            }
            // Tables are loaded between searches, so their time is not counted.
            Order::Table { .. } => self.queue.push_back((self.now, order)),
        }
        while matches!(self.queue.front(), Some((_, Order::Table { .. }))) && self.all_idle() {
            self.dispatch(self.now);
        }
        true
    }

    /// Drops all work.
    pub fn clear(&mut self) {
        self.threads.abort_all();
        while self.threads.is_busy() {
            self.join_a_thread();
        }
        self.uses_threads = false;
        for worker in &mut self.workers {
            while worker.tag().is_some() {
                worker.resume(true);
            }
            worker.clock = self.now;
        }
        self.wires = Wires::new(self.timing);
        self.queue.clear();
        self.ended.clear();
        self.on_the_line.clear();
    }

    pub fn is_busy(&self) -> bool {
        self.next_event().is_some() || self.threads.is_busy()
    }

    /// Runs until a report reaches the host, or for some thousands of nodes.
    pub fn run(&mut self) -> Option<Report> {
        const MOST_EVENTS: usize = 64;
        if self.threads.is_busy() {
            self.start_threads();
            let report = self.join_a_thread();
            self.start_threads();
            return report;
        }
        for _ in 0..MOST_EVENTS {
            match self.next_event()? {
                (time, Event::Delivery) => {
                    self.now = time;
                    return self.on_the_line.pop_front().map(|(_, report)| report);
                }
                (time, Event::Ending) => {
                    let (_, report) = self.ended.pop_front()?;
                    let arrival = self.wires.report(time, report.1.len());
                    self.on_the_line.push_back((arrival, report));
                }
                (time, Event::Dispatch) => self.dispatch(time),
                (_, Event::Work(core)) => self.work(core),
            }
        }
        None
    }

    fn start_threads(&mut self) {
        while self.uses_threads && matches!(self.next_event(), Some((_, Event::Dispatch))) {
            self.dispatch(self.now);
        }
    }

    fn join_a_thread(&mut self) -> Option<Report> {
        let ending = self.threads.next_ending()?;
        // The searches are all alike, so any worker can have this one.
        let lender = self.workers.iter_mut().find(|worker| worker.core.is_none());
        lender?.core = Some(ending.core);
        Some((ending.tag, ending.report))
    }

    fn next_event(&self) -> Option<(Time, Event)> {
        let idle = self.workers.iter().filter(|worker| worker.core.is_some());
        let idle_since = idle.map(|worker| worker.clock);
        let dispatch = self.queue.front().and_then(|(arrival, order)| {
            let room = match order {
                Order::Table { .. } => idle_since.max().filter(|_| self.all_idle()),
                _ => idle_since.min(),
            };
            Some((room?.max(*arrival), Event::Dispatch))
        });
        let work = (self.workers.iter().enumerate())
            .filter(|(_, worker)| worker.tag().is_some())
            .map(|(core, worker)| (worker.clock, Event::Work(core)));
        let ending = self.ended.front().map(|it| (it.0, Event::Ending));
        let delivery = self.on_the_line.front().map(|it| (it.0, Event::Delivery));
        work.chain(dispatch).chain(ending).chain(delivery).min()
    }

    fn dispatch(&mut self, time: Time) {
        match self.queue.pop_front() {
            Some((_, Order::Job { tag, bytes })) if self.uses_threads => {
                let core = self
                    .workers
                    .iter_mut()
                    .find_map(|worker| worker.core.take());
                let core = core.expect("a job leaves the queue only for a free core");
                self.threads.start(core, tag, bytes);
            }
            Some((_, Order::Job { tag, bytes })) => {
                let is_free = |worker: &&mut Worker| worker.tag().is_none() && worker.clock <= time;
                let worker = self.workers.iter_mut().find(is_free);
                let deadline = self.alarm.1.saturating_sub(time);
                (worker.expect("a job leaves the queue only for a free core"))
                    .start(time, tag, bytes, deadline);
            }
            Some((_, Order::Table { address, words })) => {
                for (offset, &word) in (0..).zip(&words) {
                    self.write_table(time, address.wrapping_add(offset) & 0xfff, word);
                }
            }
            _ => {}
        }
    }

    fn write_table(&mut self, time: Time, address: u16, word: u16) {
        for core in self
            .workers
            .iter_mut()
            .filter_map(|worker| worker.core.as_mut())
        {
            core.write_table(address, word);
        }
        let cycles = Time::from(word) << 16 | Time::from(self.alarm.0);
        if address == THREADS_ADDRESS {
            (self.uses_threads, self.wires) = (word == 1, Wires::new(self.timing));
        } else if address == ALARM_ADDRESS {
            self.alarm = (word, Time::MAX);
        } else if address == ALARM_ADDRESS + 1 && cycles > 0 {
            self.alarm.1 = time + self.timing.one_way() + cycles;
        }
    }

    fn work(&mut self, core: usize) {
        let worker = &mut self.workers[core];
        let Some(tag) = worker.tag() else { return };
        let abort = self.aborts[usize::from(tag)].is_some_and(|time| time <= worker.clock);
        if let Some(bytes) = worker.resume(abort) {
            let place = self.ended.partition_point(|it| it.0 <= worker.clock);
            self.ended.insert(place, (worker.clock, (tag, bytes)));
        }
    }

    fn all_idle(&self) -> bool {
        self.workers.iter().all(|worker| worker.core.is_some())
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
