//! The search as a queue of jobs that are each the whole root, one depth after another.
//!
//! Each core takes the next job, finds what
//! the others have stored, and leaves for later the nodes that they are at. No job depends on
//! another's report, so the queue is kept full and the cores do not wait for the link.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use cellchess_protocol::job::{Job, MAX_BUDGET, Report, Status};
use cellchess_protocol::timing::Time;
use cellchess_rules::Move;

use super::deepening::Deepening;
use super::dispatch::Ticket;
use super::window::Window;
use super::{EngineError, Halt, Line, Search};

/// About how many times as long each depth takes as the one before.
const BRANCHING: f64 = 1.6;
/// Once a search has taken so many round trips, one more for each depth is not worth hiding.
const LONG_SEARCH: Time = 200;
/// Until then, depths end too quickly for anyone to wonder what the search is at.
const UNNOTICED: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Depth(u8),
    MateHunt,
}

/// Why no more is queued.
enum Ending {
    /// The search is over.
    Finished,
    Limit,
    /// A depth has more nodes than a job can count, so the host must split it. The same job again
    /// would start with a narrow window, whose entries would replace those of the wider ones.
    TooBig,
    /// Someone follows the search, and only the host can tell them which move it is at.
    Followed,
    /// A mate needs the host's plies, to be followed and shortened. It is from this depth, or the hunt.
    Mate(Option<u8>),
}

struct Queue<'a, 'b, 'c> {
    search: &'a mut Search<'b>,
    deepening: &'a mut Deepening<'c>,
    out: Vec<(Task, Ticket)>,
    /// The greatest depth that has been queued.
    queued: u8,
    /// A move that beat the best line in a depth that did not end.
    challenger: Option<Move>,
}

impl Search<'_> {
    /// Deepens until the search is over, or must go on move by move.
    pub(super) fn deepen_whole_root(
        &mut self,
        deepening: &mut Deepening,
    ) -> Result<ControlFlow<()>, Halt> {
        self.dispatch.set_alarm()?;
        let mut queue = Queue {
            search: self,
            deepening,
            out: Vec::new(),
            queued: 0,
            challenger: None,
        };
        let (ending, challenger) = (queue.run()?, queue.challenger);
        self.dispatch.recall()?;
        match ending {
            Ending::Finished => Ok(Break(())),
            Ending::Limit => {
                let found = &mut self.found;
                found.unscored = challenger;
                if let Some((line, mv)) = found.lines.first_mut().zip(challenger) {
                    line.pv = vec![mv];
                }
                Err(Halt::Limit)
            }
            Ending::TooBig | Ending::Followed => Ok(Continue(())),
            Ending::Mate(depth) => {
                self.complete_mates()?;
                Ok(depth.map_or(Continue(()), |depth| deepening.finish(self, depth)))
            }
        }
    }
}

impl Queue<'_, '_, '_> {
    fn run(&mut self) -> Result<Ending, EngineError> {
        let mut is_cut_short = false;
        loop {
            if !is_cut_short {
                self.fill();
            }
            let goes_on = self.search.dispatch.exchange()?;
            while let Some((task, report)) = self.next_report() {
                match self.file(task, &report)? {
                    // The other cores have yet to say how far they got.
                    Some(Ending::Limit) => is_cut_short = true,
                    Some(ending) => return Ok(ending),
                    None => {}
                }
            }
            if !goes_on {
                return Ok(Ending::Limit);
            }
        }
    }

    fn fill(&mut self) {
        let (done, ahead) = (self.search.found.depth, self.depths_ahead());
        let is_hunting = self.out.iter().any(|it| it.0 == Task::MateHunt);
        let takes_turns = self.search.dispatch.time_manager.is_counted()
            || self.search.dispatch.cores() == 1 && ahead == 1;
        if takes_turns && !self.out.is_empty() {
            return;
        }
        if !is_hunting && let Some((job, budget)) = self.deepening.hunt.job(self.search) {
            self.request(Task::MateHunt, job, budget);
            if takes_turns {
                return;
            }
        }
        while self.queued < (done + ahead).min(self.deepening.last_depth) {
            self.queued += 1;
            let copies = self.search.dispatch.copies(self.queued);
            let budget = self.search.dispatch.share(copies);
            (0..copies).for_each(|_| self.request_depth(self.queued, budget));
        }
    }

    /// Enough to last a round trip. A lone core without a clock gets one, so that no abort can
    /// make its search differ from one device to the next.
    fn depths_ahead(&self) -> u8 {
        let dispatch = &self.search.dispatch;
        let (time_manager, device) = (&dispatch.time_manager, &dispatch.fabric.device);
        let round_trip = 2 * device.timing().one_way();
        let so_far = (dispatch.fabric.cost.cycles / dispatch.cores() as Time).max(2_000);
        let needs_none = time_manager.is_counted()
            || dispatch.cores() == 1 && !time_manager.is_timed()
            || device.is_slow() && time_manager.limits.is_wall_time()
            || time_manager.limits.enough_nodes.is_some()
            || time_manager.has_used(0.5)
            || so_far >= LONG_SEARCH * round_trip;
        let to_cover = (round_trip as f64 / so_far as f64).log(BRANCHING).ceil();
        // On a slow line the jobs would only queue for the wire.
        let to_cover = to_cover as u32 / device.timing().slowness();
        if needs_none { 1 } else { 2 + to_cover as u8 }
    }

    fn request_depth(&mut self, depth: u8, budget: u64) {
        let job = self.search.job(&self.search.root, depth, Window::OPEN);
        self.request(Task::Depth(depth), job.aspiring(), budget);
    }

    fn request(&mut self, task: Task, job: Job, budget: u64) {
        let dispatch = &mut self.search.dispatch;
        self.out.push((
            task,
            dispatch.request(&self.search.root.position, job, budget),
        ));
    }

    fn next_report(&mut self) -> Option<(Task, Report)> {
        let dispatch = &mut self.search.dispatch;
        let answered =
            |(place, it): (usize, &(Task, Ticket))| Some((place, dispatch.collect(it.1)?));
        let (place, report) = self.out.iter().enumerate().find_map(answered)?;
        let (task, ticket) = self.out.remove(place);
        dispatch.abandon(ticket);
        Some((task, report))
    }

    fn file(&mut self, task: Task, report: &Report) -> Result<Option<Ending>, EngineError> {
        let Task::Depth(depth) = task else {
            let mates = self.deepening.hunt.file(self.search, report);
            return Ok(match report.status {
                Status::Aborted => Some(Ending::Limit),
                _ => mates.then_some(Ending::Mate(None)),
            });
        };
        if depth <= self.search.found.depth {
            return Ok((report.status == Status::Aborted).then_some(Ending::Limit));
        }
        if report.status != Status::Done {
            let leader = self.search.found.best();
            self.challenger = self
                .challenger
                .or(report.best.filter(|&mv| Some(mv) != leader));
            let is_full = report.status == Status::OverBudget && report.nodes == MAX_BUDGET;
            return Ok(Some(if is_full {
                Ending::TooBig
            } else {
                Ending::Limit
            }));
        }

        let line = Line::of(&self.search.root, report);
        let best = report
            .best
            .ok_or_else(|| EngineError::impossible(&self.search.root.position))?;
        self.search.promote(best);
        self.challenger = None;
        self.search.found.lines = vec![line];
        if report.score.is_mate() {
            return Ok(Some(Ending::Mate(Some(depth))));
        }
        if self.deepening.finish(self.search, depth).is_break() {
            return Ok(Some(Ending::Finished));
        }
        let time_manager = &self.search.dispatch.time_manager;
        let is_followed = time_manager.limits.is_followed() && time_manager.elapsed() >= UNNOTICED;
        Ok(is_followed.then_some(Ending::Followed))
    }
}
