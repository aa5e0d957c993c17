//! Scores positions one job at a time, for the beam search and the search with buildings.

use std::{cmp::Reverse, sync::atomic::AtomicBool};

use cellchess_protocol::job::{Features, Job, Status};
use cellchess_rules::{Move, Position, Score, TaperedWeights};

use super::fabric::{Fabric, Halt};
use super::search::window::{Window, after_move, before_move};
use super::time_manager::{Stage, TimeManager};
use super::{Analysis, Engine, EngineError, FIFTY_MOVES, Limits, Line};

/// The nodes that a search which must finish shares out, and the least that one job gets.
const POOL: u32 = 20_000;
const LEAST_BUDGET: u32 = 50;

pub(super) struct SerialSearch<'a> {
    pub fabric: &'a mut Fabric,
    pub time_manager: TimeManager<'a>,
    pub blend: TaperedWeights,
    pub found: Analysis,
    /// A position with too many captures to play out is scored as it stands.
    pub must_finish: bool,
    features: Features,
    /// The positions before the one being searched, oldest first.
    path: Vec<Position>,
    /// The keys of those that would be a draw again: the search's own, and any that stood twice.
    draws: Vec<u64>,
}

impl<'a> SerialSearch<'a> {
    pub fn new(
        engine: &'a mut Engine,
        root: &Position,
        earlier: &[Position],
        limits: &'a Limits,
        stop: &'a AtomicBool,
    ) -> Result<Self, EngineError> {
        let time_manager = TimeManager::start(limits, stop, engine.device());
        engine.load_evaluation(root)?;
        engine.fabric.reset_cost();
        Ok(Self {
            features: engine.features,
            fabric: &mut engine.fabric,
            time_manager,
            blend: root.blend(),
            found: Analysis::default(),
            must_finish: false,
            path: earlier.to_vec(),
            draws: root.repeated_keys(earlier),
        })
    }

    /// Plays `mv`, and has `reply` search what follows unless that ends the game.
    /// Window and result are the mover's.
    pub fn turn(
        &mut self,
        position: &Position,
        mv: Move,
        window: Window,
        reply: impl FnOnce(&mut Self, &Position, Window) -> Result<Line, Halt>,
    ) -> Result<Line, Halt> {
        self.nodes_left()?;
        self.fabric.cost.host_nodes += 1;
        let next = position.after(mv);
        self.path.push(position.clone());
        self.draws.push(position.key());
        let line = match self.score_by_rule(&next) {
            Some(score) => Ok(Line::ending(score)),
            None => reply(self, &next, window.for_reply()),
        };
        self.path.pop();
        self.draws.pop();
        let mut line = line?;
        line.score = before_move(line.score);
        line.pv.insert(0, mv);
        Ok(line)
    }

    /// A core's search of the pieces' moves, plus the worth of any ore and buildings.
    pub fn job(&mut self, position: &Position, depth: u8, window: Window) -> Result<Line, Halt> {
        let town = self.blend.town(position);
        let shifted = |score: Score, by: i16| match score {
            mate if mate.is_mate() => mate,
            _ => Score::new(score.get() + by),
        };
        let (alpha, beta) = (shifted(window.alpha, -town), shifted(window.beta, -town));
        let job = Job::search(position, depth, alpha, beta)
            .after_only(&self.path, |it| self.draws.contains(&it.key()))
            .features(self.features)
            .budget(self.nodes_left()?);
        let report = self
            .fabric
            .run(position, &job, || self.time_manager.interrupted())?;
        let score = match report.status {
            Status::Done => report.score,
            _ if self.must_finish => self.fabric.static_score(position)?,
            _ => return Err(Halt::Limit),
        };
        Ok(Line {
            score: window.clamp(shifted(score, town)),
            pv: Vec::from_iter(report.best),
        })
    }

    /// Lengthens each line with a mate score to its mate, if jobs of `depth` plies find that.
    pub fn complete_mates(&mut self, root: &Position, depth: u8) -> Result<(), EngineError> {
        self.time_manager.stage = Stage::FillingPv;
        for rank in 0..self.found.lines.len() {
            let line = self.found.lines[rank].clone();
            if line.score.is_mate() && !line.ends_in_mate(root) {
                let whole = Halt::allow_limit(self.follow(root, &line.pv, line.score, depth))?;
                let is_as_short = |whole: &Line| Window::mate_within(line.score).holds(whole.score);
                let whole = whole.filter(|whole| is_as_short(whole) && whole.ends_in_mate(root));
                self.found.lines[rank] = whole.unwrap_or(line);
            }
        }
        self.found.lines.sort_by_key(|line| Reverse(line.score));
        Ok(())
    }

    /// Plays `moves`, and then a core's best move for as long as it sees the mate of `score`.
    fn follow(
        &mut self,
        position: &Position,
        moves: &[Move],
        score: Score,
        depth: u8,
    ) -> Result<Line, Halt> {
        let Some((&mv, rest)) = moves.split_first() else {
            let window = Window::mate_within(score);
            let line = self.job(position, depth, window)?;
            return match window.holds(line.score) && !line.pv.is_empty() {
                true => self.follow(position, &line.pv, line.score, depth),
                false => Ok(Line::ending(Score::DRAW)),
            };
        };
        self.turn(position, mv, Window::OPEN, |search, next, _| {
            search.follow(next, rest, after_move(score), depth)
        })
    }

    /// What has been found so far, with the cost brought up to date.
    pub fn analysis(&mut self) -> &Analysis {
        self.found.cost = self.fabric.cost;
        self.found.elapsed = self.time_manager.elapsed();
        &self.found
    }

    fn score_by_rule(&self, position: &Position) -> Option<Score> {
        if position.outcome().is_some() {
            return Some(position.score_without_moves());
        }
        (self.draws.contains(&position.key())
            || position.halfmove_clock() >= FIFTY_MOVES
            || position.has_insufficient_material())
        .then_some(Score::DRAW)
    }

    fn nodes_left(&self) -> Result<u32, Halt> {
        match self.time_manager.nodes_left(&self.fabric.cost) {
            _ if self.must_finish => {
                let left = POOL.saturating_sub(self.fabric.cost.nodes() as u32);
                Ok(LEAST_BUDGET.max(left / 4))
            }
            left if left > 0 && !self.time_manager.interrupted() => Ok(left),
            _ => Err(Halt::Limit),
        }
    }
}
