//! The exact mate solver.
//!
//! Its jobs prune only by alpha-beta and mate distance, and reduce and remember nothing. A composed
//! problem knows no draw by the fifty-move rule or by repetition; a game does.

use std::sync::atomic::AtomicBool;

use cellchess_protocol::job::{Features, Job, Status};
use cellchess_rules::{Action, History, Move, Position, Score};

use super::fabric::{Fabric, Halt};
use super::time_manager::{Stage, TimeManager};
use super::{Analysis, Engine, EngineError, FIFTY_MOVES, Limits, Line, MAX_DEPTH};

/// The longest mate that the solver looks for, in moves.
pub const MAX_MATE_MOVES: u8 = MAX_DEPTH.div_ceil(2);

/// A forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The fewest moves that force it.
    pub moves: u8,
    /// Every first move that mates in so many, in the array's order.
    pub keys: Vec<Move>,
    /// The first key, and the longest defence, through to mate.
    pub pv: Vec<Move>,
}

impl Engine {
    /// The mover's shortest forced mate, if it takes at most `within` moves.
    ///
    /// As in a composed problem, the fifty-move rule does not apply.
    pub fn mate(&mut self, position: &Position, within: u8) -> Result<Option<Mate>, EngineError> {
        let (limits, stop) = (Limits::default(), AtomicBool::new(false));
        let mut solver = Solver::new(self, position, within, &limits, &stop)?;
        let moves = solver.turns(position)?;
        Ok(Halt::allow_limit(solver.solve(position, &moves, within))?.flatten())
    }

    /// The line in which `mv` forces mate in at most `within` moves, if that is proved within `limits`.
    pub fn mates_by(
        &mut self,
        history: &History,
        mv: Move,
        within: u8,
        limits: Limits,
    ) -> Result<Option<Line>, EngineError> {
        let (limits, stop) = (limits.among(vec![mv]), AtomicBool::new(false));
        Ok(self
            .search_for_mate(history, within, &limits, &stop)?
            .lines
            .pop())
    }

    /// As [`mate`](Self::mate) in a game, where the defender may claim a draw, and with limits. The analysis has
    /// no line unless a mate was proved, and no depth if a limit came first.
    pub(crate) fn search_for_mate(
        &mut self,
        history: &History,
        within: u8,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Result<Analysis, EngineError> {
        let position = history.position();
        let mut solver = Solver::new(self, position, within, limits, stop)?;
        solver.draws = Some(Draws::after(history));
        let mut moves = solver.turns(position)?;
        limits.keep_chosen(&mut moves);
        let proof = Halt::allow_limit(solver.solve(position, &moves, within))?;
        let (moves_proved, mate) = match proof {
            Some(Some(mate)) => (mate.moves, Some(mate)),
            Some(None) => (within, None),
            None => (0, None),
        };
        let depth = (2 * moves_proved).saturating_sub(1);
        let score = -Score::mated_at(depth);
        Ok(Analysis {
            depth,
            lines: Vec::from_iter(mate.map(|Mate { pv, .. }| Line { score, pv })),
            cost: solver.fabric.cost,
            elapsed: solver.time_manager.elapsed(),
            ..Analysis::default()
        })
    }
}

/// The draws that a player may claim in a game.
struct Draws {
    /// The keys of the positions that have stood twice already.
    repeated: Vec<u64>,
}

impl Draws {
    fn after(history: &History) -> Self {
        let repeated = history.position().repeated_keys(history.earlier());
        Self { repeated }
    }

    fn include(&self, position: &Position) -> bool {
        (position.halfmove_clock() >= FIFTY_MOVES || self.repeated.contains(&position.key()))
            && position.outcome().is_none()
    }

    /// Whether one could come before a mate that is `plies` away.
    fn could_spoil(&self, position: &Position, plies: u8) -> bool {
        let clock = position.halfmove_clock();
        clock.saturating_add(plies.into()) > FIFTY_MOVES || clock > 0 && !self.repeated.is_empty()
    }
}

struct Solver<'a> {
    /// None in a composed problem.
    draws: Option<Draws>,
    fabric: &'a mut Fabric,
    time_manager: TimeManager<'a>,
}

impl<'a> Solver<'a> {
    fn new(
        engine: &'a mut Engine,
        position: &Position,
        within: u8,
        limits: &'a Limits,
        stop: &'a AtomicBool,
    ) -> Result<Self, EngineError> {
        EngineError::check_depth(within, MAX_MATE_MOVES)?;
        let mut time_manager = TimeManager::start(limits, stop, engine.device());
        time_manager.stage = Stage::Deepening;
        // The weights cannot change the answer, but they do change the count of nodes.
        engine.load_evaluation(position)?;
        let fabric = &mut engine.fabric;
        fabric.reset_cost();
        Ok(Self {
            draws: None,
            fabric,
            time_manager,
        })
    }

    fn is_at_limit(&self) -> bool {
        self.time_manager.nodes_left(&self.fabric.cost) == 0 || self.time_manager.interrupted()
    }

    /// With buildings a side may pass, and so is never in zugzwang.
    fn turns(&mut self, position: &Position) -> Result<Vec<Move>, EngineError> {
        let mut turns = self.fabric.moves(position)?;
        if position.game().has_buildings() && position.outcome().is_none() {
            turns.push(Move::of(Action::Pass));
        }
        Ok(turns)
    }

    fn solve(&mut self, root: &Position, tries: &[Move], within: u8) -> Result<Option<Mate>, Halt> {
        for moves in 1..=within {
            let plies = 2 * moves - 1;
            let mut keys = Vec::new();
            for &mv in tries {
                if self.mates_by(root, mv, plies)? {
                    keys.push(mv);
                }
            }
            if let Some(&key) = keys.first() {
                let pv = self.variation(root, key, plies)?;
                return Ok(Some(Mate { moves, keys, pv }));
            }
        }
        Ok(None)
    }

    /// Follows a mate that takes exactly `plies`, so each side always has a move that keeps it so.
    fn variation(&mut self, root: &Position, key: Move, plies: u8) -> Result<Vec<Move>, Halt> {
        let mut pv = vec![key];
        let mut position = root.after(key);
        for left in (1..plies).rev() {
            if position.outcome().is_some() {
                // The defender's king had nowhere to go but onto yellow.
                break;
            }
            let attacking = left % 2 == 1;
            // The defender's move is one that holds out against a mate two plies sooner.
            let next = match left {
                2 => self.fabric.moves(&position)?.first().copied(),
                _ if attacking => self.winning_move(&position, left)?,
                _ => self.winning_move(&position, left - 2)?,
            };
            let next = next.ok_or_else(|| EngineError::impossible(&position))?;
            position = position.after(next);
            pv.push(next);
        }
        Ok(pv)
    }

    /// Whether mate ends the game within `plies`, of which `mv` is the first.
    ///
    /// The count is odd when the attacker moves, and even when the defender does.
    fn mates_by(&mut self, position: &Position, mv: Move, plies: u8) -> Result<bool, Halt> {
        self.fabric.cost.host_nodes += 1;
        let (next, plies) = (position.after(mv), plies - 1);
        let attacking = plies % 2 == 1;
        if self.draws.as_ref().is_some_and(|it| it.include(&next)) {
            return Ok(false);
        }
        if next.game().has_buildings() {
            // A core would miss the building actions, so it only lists the moves.
            return Ok(match next.outcome() {
                Some(outcome) => (outcome.winner() == Some(next.side_to_move())) == attacking,
                None if plies == 0 => false,
                None if self.is_at_limit() => return Err(Halt::Limit),
                None => self.winning_move(&next, plies)?.is_some() == attacking,
            });
        }
        // A null window at the mate's score: a longer mate, met among the captures, is outside it.
        let mated = Score::mated_at(plies);
        let survived = Score::new(mated.get() + 1);
        let (alpha, beta) = if attacking {
            (-survived, -mated)
        } else {
            (mated, survived)
        };
        if self.is_at_limit() {
            return Err(Halt::Limit);
        }
        let budget = self.time_manager.nodes_left(&self.fabric.cost);
        let job = Job::search(&next, plies, alpha, beta);
        let in_doubt = (self.draws.as_ref()).is_some_and(|it| it.could_spoil(&next, plies));
        let features = if in_doubt {
            Features::DRAWS
        } else {
            Features::NONE
        };
        let job = job.features(features).budget(budget);
        let report = self
            .fabric
            .run(&next, &job, || self.time_manager.interrupted())?;
        let mates = (report.score >= beta) == attacking;
        match report.status {
            // A core knows no draw in check, nor the game's repetitions, so the host checks its mate.
            Status::Done if mates && in_doubt && plies > 0 && next.outcome().is_none() => {
                Ok(self.winning_move(&next, plies)?.is_some() == attacking)
            }
            Status::Done => Ok(mates),
            // It made a move, so it is not mate yet.
            Status::OverBudget if plies == 0 => Ok(false),
            Status::OverBudget => Ok(self.winning_move(&next, plies)?.is_some() == attacking),
            _ => Err(Halt::Limit),
        }
    }

    /// A move that mates within `plies` for the attacker, or outlasts them for the defender.
    fn winning_move(&mut self, position: &Position, plies: u8) -> Result<Option<Move>, Halt> {
        for mv in self.turns(position)? {
            if self.mates_by(position, mv, plies)? == (plies % 2 == 1) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
