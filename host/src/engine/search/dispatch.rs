//! The jobs that the search waits for: which are sent, which are aborted, and their budgets.

use cellchess_protocol::job::{Job, MAX_BUDGET, Report, Status};
use cellchess_rules::Position;

use crate::device::Tag;
use crate::engine::EngineError;
use crate::engine::fabric::{Fabric, Halt, checked};
use crate::engine::time_manager::TimeManager;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ticket(u64);

enum State {
    Unsent(Job),
    Out { tag: Tag, aborted: bool },
    Answered(Report),
}

struct Request {
    ticket: Ticket,
    position: Position,
    budget: u32,
    wanted: bool,
    state: State,
}

pub(super) struct Dispatch<'a> {
    pub fabric: &'a mut Fabric,
    pub time_manager: TimeManager<'a>,
    /// Oldest first.
    requests: Vec<Request>,
    tickets: u64,
    /// The fabric may abort jobs by itself.
    has_alarm: bool,
}

impl<'a> Dispatch<'a> {
    pub fn new(fabric: &'a mut Fabric, time_manager: TimeManager<'a>) -> Self {
        Self {
            fabric,
            time_manager,
            requests: Vec::new(),
            tickets: 0,
            has_alarm: false,
        }
    }

    pub fn cores(&self) -> usize {
        self.fabric.cores_in_use
    }

    /// How many cores should search one position together. A depth that takes less time than its
    /// job's bytes is worth only one.
    pub fn copies(&self, depth: u8) -> usize {
        let timing = self.fabric.device.timing();
        // A slow link needs more depths in the queue, which holds only so many jobs.
        let shallow = 5 + (timing.round_trip_us / 1000).max(1).ilog2();
        // On a slow line each copy costs milliseconds, which are held to an eighth of the time so far.
        let on_the_wire = self.time_manager.on_the_wire().as_secs_f64();
        let affordable = self.fabric.cost.board_time.as_secs_f64() / (8.0 * on_the_wire);
        match timing.slowness() {
            _ if u32::from(depth) <= shallow => 1,
            ..=3 => self.cores(),
            _ => (1 + affordable as usize).min(self.cores()),
        }
    }

    /// The budget of each of so many jobs that are to be out at once.
    pub fn share(&self, jobs: usize) -> u64 {
        let left = self.time_manager.nodes_left_after(&self.fabric.cost, 0);
        match self.time_manager.is_counted() {
            true => (u64::from(left) / jobs as u64).max(1),
            false => u64::MAX,
        }
    }

    /// Runs one job.
    pub fn run(&mut self, position: &Position, job: Job, budget: u64) -> Result<Report, Halt> {
        let ticket = self.request(position, job, budget);
        self.first_done(&[ticket])
    }

    /// Gives a job to so many cores, which divide the work among themselves.
    pub fn run_together(
        &mut self,
        position: &Position,
        job: Job,
        copies: usize,
    ) -> Result<Report, Halt> {
        let budget = self.share(copies);
        let tickets =
            Vec::from_iter((0..copies).map(|_| self.request(position, job.clone(), budget)));
        self.first_done(&tickets)
    }

    /// Queues jobs that run side by side.
    pub fn request_each(&mut self, jobs: Vec<(&Position, Job)>) -> Vec<Ticket> {
        let budget = self.share(self.cores());
        let jobs = jobs.into_iter();
        jobs.map(|(at, job)| self.request(at, job, budget))
            .collect()
    }

    /// The first report of a job that ran to its end, or else the last of all.
    pub fn first_done(&mut self, tickets: &[Ticket]) -> Result<Report, Halt> {
        let ending = loop {
            let mut reports = Vec::from_iter(tickets.iter().filter_map(|&it| self.collect(it)));
            reports.sort_by_key(|report| report.status == Status::Done);
            let are_all_in = reports.len() == tickets.len();
            if let Some(report) = reports.pop_if(|it| are_all_in || it.status == Status::Done) {
                break Ok(report);
            } else if !self.exchange()? {
                break Err(Halt::Limit);
            }
        };
        tickets.iter().for_each(|&ticket| self.abandon(ticket));
        ending
    }

    pub fn request(&mut self, position: &Position, job: Job, budget: u64) -> Ticket {
        self.tickets += 1;
        self.requests.push(Request {
            ticket: Ticket(self.tickets),
            position: position.clone(),
            budget: budget.min(MAX_BUDGET.into()) as u32,
            wanted: true,
            state: State::Unsent(job),
        });
        Ticket(self.tickets)
    }

    /// Takes a job's report, if it has come.
    pub fn collect(&self, ticket: Ticket) -> Option<Report> {
        let request = self.requests.iter().find(|it| it.ticket == ticket)?;
        match &request.state {
            State::Answered(report) => Some(report.clone()),
            _ => None,
        }
    }

    /// Ends all interest in a job.
    pub fn abandon(&mut self, ticket: Ticket) {
        self.requests.retain_mut(|request| {
            request.wanted &= request.ticket != ticket;
            request.wanted || request.is_out()
        });
    }

    /// Has the fabric end its jobs when the projected time is up, until [`recall`](Self::recall).
    pub fn set_alarm(&mut self) -> Result<(), EngineError> {
        if let Some(cycles) = self.time_manager.alarm() {
            self.fabric.device.set_alarm(cycles)?;
            self.has_alarm = true;
        }
        Ok(())
    }

    /// Aborts every job, and waits until none is out.
    pub fn recall(&mut self) -> Result<(), EngineError> {
        self.requests.retain(Request::is_out);
        self.abort(!self.alarm_has_rung())?;
        while self.exchange()? {}
        self.requests.clear();
        if std::mem::take(&mut self.has_alarm) {
            self.fabric.device.set_alarm(0)?;
        }
        Ok(())
    }

    /// Counts a node of the host's, unless the limits forbid it.
    pub fn count_node(&mut self) -> Result<(), Halt> {
        // Jobs that were abandoned give back what they had been promised.
        while self.nodes_unpromised() == 0 {
            if !self.exchange()? {
                return Err(Halt::Limit);
            }
        }
        self.fabric.cost.host_nodes += 1;
        Ok(())
    }

    /// Sends what is due, and waits for one report. False if none can come.
    pub fn exchange(&mut self) -> Result<bool, EngineError> {
        loop {
            let has_rung = self.alarm_has_rung();
            let interrupted =
                self.time_manager.interrupted() || !has_rung && self.nodes_in_board_time() == 0;
            self.abort(interrupted)?;
            if !interrupted && !has_rung {
                self.send()?;
            }
            if !self.requests.iter().any(Request::is_out) {
                return Ok(false);
            }
            if let Some((tag, report)) = self.fabric.wait()? {
                self.file(tag, report)?;
                if let Some(watch) = &self.time_manager.limits.watch {
                    let (cost, device) = (self.fabric.cost, &self.fabric.device);
                    watch.change(|it| {
                        (it.nodes, it.hash_permille) = (cost.nodes(), device.hash_permille())
                    });
                }
                // A report that comes after the projected time is up would be too late on a board.
                if self.nodes_in_board_time() > 0 {
                    return Ok(true);
                }
            }
        }
    }

    /// Whether it will have by the time that a job or an abort could reach the fabric.
    fn alarm_has_rung(&self) -> bool {
        self.has_alarm && self.time_manager.is_past_alarm(&self.fabric.cost)
    }

    fn abort(&mut self, all: bool) -> Result<(), EngineError> {
        // When an abort lands depends on the device, and one core must search alike on all.
        let needless_too = self.cores() > 1;
        for request in &mut self.requests {
            if let State::Out { tag, aborted } = &mut request.state
                && (all || needless_too && !request.wanted)
                && !std::mem::replace(aborted, true)
            {
                self.fabric.abort(*tag)?;
            }
        }
        Ok(())
    }

    fn send(&mut self) -> Result<(), EngineError> {
        for index in 0..self.requests.len() {
            let State::Unsent(job) = &self.requests[index].state else {
                continue;
            };
            let (budget, left) = (self.requests[index].budget, self.nodes_unpromised());
            let out = self.requests.iter().filter(|it| it.is_out()).count();
            // Near a node limit, a job waits for what the others leave unused.
            if left == 0 || left < budget && out > 0 || out == self.fabric.capacity() {
                break;
            }
            let budget = budget.min(left).min(self.nodes_in_board_time());
            let tag = self.fabric.submit(&job.clone().budget(budget))?;
            let (request, aborted) = (&mut self.requests[index], false);
            (request.budget, request.state) = (budget, State::Out { tag, aborted });
        }
        Ok(())
    }

    fn file(&mut self, answered: Tag, report: Report) -> Result<(), EngineError> {
        for request in &mut self.requests {
            if let State::Out { tag, aborted } = request.state
                && tag == answered
            {
                request.state = State::Answered(checked(
                    report,
                    &request.position,
                    aborted || self.has_alarm,
                )?);
                break;
            }
        }
        self.requests.retain(|it| it.wanted || it.is_out());
        Ok(())
    }

    /// The nodes that the limits allow, less those that the jobs out may yet make.
    fn nodes_unpromised(&self) -> u32 {
        let out = self.requests.iter().filter(|request| request.is_out());
        let promised = out.map(|request| u64::from(request.budget)).sum();
        self.time_manager
            .nodes_left_after(&self.fabric.cost, promised)
    }

    fn nodes_in_board_time(&self) -> u32 {
        self.time_manager.nodes_in_board_time(&self.fabric.cost)
    }
}

impl Request {
    fn is_out(&self) -> bool {
        matches!(self.state, State::Out { .. })
    }
}
