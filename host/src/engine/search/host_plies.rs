//! The plies that the host searches itself, since a core finds one line among all the moves, and
//! cannot read the endgame tables. Each position below them is a job.

use std::cmp::Reverse;
use std::rc::Rc;

use cellchess_protocol::job::{Features, MAX_BUDGET, Status};
use cellchess_rules::{Move, Position, Score};

use super::node::Node;
use super::window::{Window, before_move};
use super::{Halt, Line, Search};

/// The plies from the root within which the host makes every capture that enters the tables.
const TABLE_PLIES: u16 = 5;
/// Half the width of a line's first aspiration window, and the least depth that has one.
const ASPIRATION: i16 = 24;
const ASPIRATION_DEPTH: u8 = 5;

/// The legal moves, with the dearest victims first.
pub(super) fn captures_first(position: &Position) -> Vec<Move> {
    let worth = |kind| position.game().piece(kind).value();
    let victim = |mv: Move| {
        position
            .piece_at(mv.to())
            .filter(|_| position.is_capture(mv))
    };
    let mut moves = position.legal_moves();
    moves.sort_by_key(|&mv| {
        Reverse((
            victim(mv).map(|it| worth(it.kind)),
            mv.promotion().map(worth),
        ))
    });
    moves
}

/// The best lines so far of one position, best first.
struct Ranking {
    lines: Vec<Line>,
    wanted: usize,
    window: Window,
}

impl Ranking {
    /// What another line must beat.
    fn alpha(&self) -> Score {
        let last = self.lines.get(self.wanted - 1);
        last.map_or(self.window.alpha, |it| it.score.max(self.window.alpha))
    }

    fn cuts_off(&self) -> bool {
        self.alpha() >= self.window.beta
    }

    fn add(&mut self, line: Line) {
        self.lines.push(line);
        self.lines.sort_by_key(|line| Reverse(line.score));
        self.lines.truncate(self.wanted);
    }
}

impl Search<'_> {
    /// Whether the cores can have the whole root.
    pub(super) fn suits_whole_jobs(&self) -> bool {
        let position = &self.root.position;
        let is_near_tables = self.tablebases.is_some_and(|it| it.are_within(2, position));
        self.limits().lines <= 1
            && !self.moves.is_empty()
            && self.moves.len() == position.legal_moves().len()
            && !is_near_tables
    }

    /// Searches every line to `depth`.
    pub(super) fn search_root_by_moves(&mut self, depth: u8) -> Result<(), Halt> {
        let (root, moves) = (self.root.clone(), self.moves.clone());
        if moves.is_empty() {
            self.found.lines = vec![Line::ending(root.position.score_without_moves())];
            return Ok(());
        }
        let mut ranking = Ranking {
            lines: Vec::new(),
            wanted: self.limits().lines.clamp(1, moves.len()),
            window: Window::OPEN,
        };
        let (leaders, others) = moves.split_at(ranking.wanted);
        for &mv in leaders {
            ranking.add(self.search_leader(mv, depth)?);
        }
        let ending = self.challenge(&root, others, depth, &mut ranking);
        // In an unfinished depth, a move that is yet to be searched may still escape a mate.
        let is_sure = ending.is_ok() || !ranking.lines.iter().any(|it| it.score.is_mate());
        for line in ranking.lines.iter().rev() {
            self.promote(line.pv[0]);
        }
        if is_sure {
            self.found.lines = ranking.lines;
        }
        ending
    }

    /// The exact score of a move that headed a line at the last depth.
    fn search_leader(&mut self, mv: Move, depth: u8) -> Result<Line, Halt> {
        let root = self.root.clone();
        let known = (self.found.lines.iter())
            .find(|it| it.pv.first() == Some(&mv))
            .cloned();
        // Only a shorter mate is of interest, and mate distance pruning makes that search small.
        if let Some(known) = known.clone().filter(|it| it.ends_in_mate(&root.position)) {
            let mut window = Window::mate_within(known.score);
            if known.score > Score::DRAW {
                window.alpha = known.score;
            }
            let line = self.search_move(&root, mv, depth, window)?;
            if line.score < window.beta {
                let is_shorter = window.holds(line.score) && line.score != known.score;
                return Ok(if is_shorter { line } else { known });
            }
        }
        let guess = known
            .map(|it| it.score)
            .filter(|_| depth >= ASPIRATION_DEPTH);
        let (mut below, mut over) = (ASPIRATION, ASPIRATION);
        loop {
            let window = guess.map_or(Window::OPEN, |guess| Window::around(guess, below, over));
            let line = self.search_move(&root, mv, depth, window)?;
            if window.holds(line.score) {
                return Ok(line);
            } else if window == Window::OPEN {
                return Err(super::EngineError::impossible(&root.position).into());
            }
            let side = if line.score <= window.alpha {
                &mut below
            } else {
                &mut over
            };
            *side = side.saturating_mul(3);
        }
    }

    /// Lets `moves` try for a place in `ranking`. Most fail, so all are first scouted at once.
    fn challenge(
        &mut self,
        at: &Rc<Node>,
        moves: &[Move],
        depth: u8,
        ranking: &mut Ranking,
    ) -> Result<(), Halt> {
        for mv in self.unrefuted(at, moves, depth, ranking)? {
            let (alpha, beta) = (ranking.alpha(), ranking.window.beta);
            let mut line = self.search_move(at, mv, depth, Window::above(alpha))?;
            if (alpha.get() + 1..beta.get()).contains(&line.score.get()) {
                line = self.search_move(at, mv, depth, Window { alpha, beta })?;
            }
            if line.score > alpha {
                ranking.add(line);
            }
            if ranking.cuts_off() {
                break;
            }
        }
        Ok(())
    }

    fn unrefuted(
        &mut self,
        at: &Rc<Node>,
        moves: &[Move],
        depth: u8,
        ranking: &Ranking,
    ) -> Result<Vec<Move>, Halt> {
        let (window, mut scouts) = (Window::above(ranking.alpha()).for_reply(), Vec::new());
        for (index, &mv) in moves.iter().enumerate() {
            let next = at.after(mv);
            if !self.needs_host(&next) && self.score_by_rule(&next, window).is_none() {
                let is_quiet = !at.position.is_capture(mv) && !next.position.in_check();
                let reduces = is_quiet
                    && self.features.contains(Features::REDUCTIONS)
                    && !window.beta.is_mate();
                let late = (depth.ilog2() * (index + 1).ilog2() / 4) as u8
                    * u8::from(reduces && depth > 3);
                scouts.push((mv, self.job(&next, depth - 1 - late, window), next));
            }
        }
        let jobs = Vec::from_iter(
            scouts
                .iter()
                .map(|(_, job, next)| (&next.position, job.clone())),
        );
        let tickets = self.dispatch.request_each(jobs);
        let wait = |(scout, &ticket): (&(Move, _, _), _)| {
            self.attend_to(at, scout.0);
            self.dispatch.first_done(&[ticket])
        };
        let reports = Result::<Vec<_>, _>::from_iter(scouts.iter().zip(&tickets).map(wait));
        tickets.into_iter().for_each(|it| self.dispatch.abandon(it));
        let mut moves = moves.to_vec();
        for ((mv, ..), report) in scouts.iter().zip(reports?) {
            if report.status == Status::Done && report.score >= window.beta {
                self.dispatch.count_node()?;
                moves.retain(|it| it != mv);
            }
        }
        Ok(moves)
    }

    /// Makes `mv`, and searches the position after it. Depth, window and result are the mover's.
    pub(super) fn search_move(
        &mut self,
        at: &Rc<Node>,
        mv: Move,
        depth: u8,
        window: Window,
    ) -> Result<Line, Halt> {
        self.dispatch.count_node()?;
        self.attend_to(at, mv);
        let mut line = self.search_node(&at.after(mv), depth - 1, window.for_reply())?;
        line.score = before_move(line.score);
        line.pv.insert(0, mv);
        Ok(line)
    }

    fn search_node(&mut self, at: &Rc<Node>, depth: u8, window: Window) -> Result<Line, Halt> {
        if let Some(score) = self
            .score_by_rule(at, window)
            .or_else(|| self.probe_tables(at))
        {
            return Ok(Line::ending(window.clamp(score)));
        }
        if depth == 0 || !self.needs_host(at) {
            let (job, copies) = (self.job(at, depth, window), self.dispatch.copies(depth));
            let report = self.dispatch.run_together(&at.position, job, copies)?;
            if report.status == Status::Done {
                let line = Line::of(at, &report);
                return Ok(Line {
                    score: window.clamp(line.score),
                    ..line
                });
            } else if depth == 0 || report.nodes < MAX_BUDGET {
                return Err(Halt::Limit);
            }
        }

        let (key, mut moves) = (at.position.key(), captures_first(&at.position));
        moves.sort_by_key(|mv| self.best_moves.get(&key) != Some(mv));
        let Some((&first, others)) = moves.split_first() else {
            return Ok(Line::ending(
                window.clamp(at.position.score_without_moves()),
            ));
        };
        let lines = vec![self.search_move(at, first, depth, window)?];
        let mut ranking = Ranking {
            lines,
            wanted: 1,
            window,
        };
        if !ranking.cuts_off() {
            self.challenge(at, others, depth, &mut ranking)?;
        }
        self.best_moves.insert(key, ranking.lines[0].pv[0]);
        Ok(ranking.lines.remove(0))
    }

    /// A draw by rule, or the end of a line in which no further move could mate soon enough to matter.
    fn score_by_rule(&self, at: &Node, window: Window) -> Option<Score> {
        let is_too_late = window.mate_horizon().is_some_and(|plies| plies <= 1);
        match at.is_drawn() {
            false if is_too_late && at.position.outcome().is_some() => {
                Some(at.position.score_without_moves())
            }
            is_drawn => (is_drawn || is_too_late).then_some(Score::DRAW),
        }
    }

    fn probe_tables(&mut self, at: &Node) -> Option<Score> {
        let score = self.tablebases?.score(&at.position, at.ply)?;
        self.found.table_hits += 1;
        Some(score)
    }

    /// Whether a job for `at` would miss what the tables know of it or of a capture from it.
    fn needs_host(&self, at: &Node) -> bool {
        let position = &at.position;

        self.tablebases.is_some_and(|tables| {
            at.ply < TABLE_PLIES
                && tables.are_within(1, position)
                && (tables.are_within(0, position) && position.halfmove_clock() == 0
                    || position
                        .legal_moves()
                        .into_iter()
                        .any(|mv| position.is_capture(mv)))
        })
    }
}
