//! One puzzle being solved: whether a move is right, and the reply to it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cellchess::engine::{Analysis, Engine, EngineError, Limits, MAX_MATE_MOVES};
use cellchess_formats::Puzzle;
use cellchess_rules::{Colour, History, Move, Score};

use super::appraisal::Finding;
use super::judgement::Mark;
use crate::wording::numbered;

/// For a search that judges a move, and for the proof of a mate, which prunes nothing.
const SEARCH_TIME: Duration = Duration::from_millis(1000);
const PROOF_TIME: Duration = Duration::from_secs(10);
/// The longest mate, in moves, that the solver is asked for before the search.
const QUICKLY_PROVED: u8 = 3;

#[derive(Clone)]
pub struct Attempt {
    /// What is left of it: its history has the moves so far.
    puzzle: Puzzle,
    pub solver: Colour,
    /// The score of the best move, where the engine has found that and will accept any as good.
    par: Option<Score>,
    /// Whether the engine has seen that the puzzle's mate is forced. No other is announced.
    is_forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Wrong,
    /// The move and a reply have been played.
    GoOn,
    Solved,
}

impl Attempt {
    /// Asks the engine for what the puzzle does not say. The inner error is for a mate that is not there.
    pub fn begin(
        mut puzzle: Puzzle,
        engine: &mut Engine,
    ) -> Result<Result<Self, String>, EngineError> {
        let (mut par, mut is_forced) = (None, true);
        if !puzzle.solution.is_empty() {
            drop_unforced_mate(&mut puzzle, engine)?;
        } else {
            let mut allowed = puzzle.history.position().turns();
            allowed.retain(|mv| !puzzle.wrong.contains(mv));
            let found = search(engine, &puzzle.history, allowed.clone())?;
            if !puzzle.wrong.is_empty() && puzzle.mate.is_none() {
                puzzle.also_right = allowed;
            } else if puzzle.mate.is_none() {
                (puzzle.mate, par) = (moves_to_mate(&found), found.score());
            }
            puzzle.solution.extend(found.best());
            let is_unseen = |&within: &u8| moves_to_mate(&found).is_none_or(|it| it > within);
            is_forced = !(puzzle.mate).is_some_and(|it| it > QUICKLY_PROVED && is_unseen(&it));
            if let Some(within) = puzzle
                .mate
                .filter(|it| *it <= QUICKLY_PROVED && is_unseen(it))
            {
                let (history, position) = (&puzzle.history, puzzle.history.position());
                let mut lines = position
                    .turns()
                    .into_iter()
                    .filter_map(|mv| mating_line(engine, history, mv, within).transpose());
                match lines.next().transpose()? {
                    Some(line) => puzzle.solution = line,
                    None => {
                        return Ok(Err(format!(
                            "no mate in {within} is found in {}",
                            position.fen()
                        )));
                    }
                }
            }
        }
        Ok(Ok(Self {
            solver: puzzle.history.position().side_to_move(),
            puzzle,
            par,
            is_forced,
        }))
    }

    /// For a position that `found` is a search of.
    pub fn of_search(history: History, name: String, found: &Finding) -> Self {
        let puzzle = Puzzle {
            solution: Vec::from_iter(found.line.first().copied()),
            mate: winning_mate(found.score).filter(|&moves| moves <= 3),
            ..Puzzle::new(history, Some(name))
        };
        Self {
            solver: puzzle.history.position().side_to_move(),
            puzzle,
            par: Some(found.score),
            is_forced: true,
        }
    }

    /// Rules `mv` out, whatever the engine may think of it next time.
    pub fn without(mut self, mv: Move) -> Self {
        self.puzzle.wrong.push(mv);
        self
    }

    pub fn history(&self) -> &History {
        &self.puzzle.history
    }

    pub fn name(&self) -> Option<&str> {
        self.puzzle.name.as_deref()
    }

    /// Such as `White mates in 2.`
    pub fn task(&self) -> String {
        match self.puzzle.mate.filter(|_| self.is_forced) {
            Some(moves) => format!("{} mates in {moves}.", self.solver),
            None => format!("Find {}'s best move.", self.solver),
        }
    }

    pub fn next_move(&self) -> Option<Move> {
        self.puzzle.solution.first().copied()
    }

    /// The rest of the solution, in words.
    pub fn solution(&self) -> String {
        numbered(self.history().position(), &self.puzzle.solution)
    }

    /// Plays `mv` and the reply, if it is right. Any move that mates as soon as the solution is.
    pub fn try_move(&mut self, mv: Move, engine: &mut Engine) -> Result<Ruling, EngineError> {
        let Some(line) = self.line_after(mv, engine)? else {
            return Ok(Ruling::Wrong);
        };
        let puzzle = &mut self.puzzle;
        puzzle.history.play(mv);
        puzzle.mate = puzzle
            .mate
            .map(|moves| moves - 1)
            .filter(|&moves| moves > 0);
        let Some([reply, rest @ ..]) = line.get(1..).filter(|it| it.len() > 1) else {
            return Ok(Ruling::Solved);
        };
        puzzle.history.play(*reply);
        (puzzle.solution, puzzle.also_right, puzzle.wrong) =
            (rest.to_vec(), Vec::new(), Vec::new());
        drop_unforced_mate(puzzle, engine)?;
        self.is_forced = true;
        Ok(Ruling::GoOn)
    }

    /// How the solution goes on if it begins with `mv`. None if it cannot.
    fn line_after(
        &mut self,
        mv: Move,
        engine: &mut Engine,
    ) -> Result<Option<Vec<Move>>, EngineError> {
        let Puzzle {
            history,
            solution,
            also_right,
            wrong,
            mate,
            ..
        } = &self.puzzle;
        let ending = history.position().after(mv).outcome();
        if ending.and_then(|it| it.winner()) == Some(self.solver) {
            return Ok(Some(vec![mv]));
        }
        let is_given = solution.first() == Some(&mv);
        if is_given && (solution.len() > 2 || mate.is_none()) {
            return Ok(Some(solution.clone()));
        } else if wrong.contains(&mv) {
            return Ok(None);
        }
        let is_right = is_given || also_right.contains(&mv);
        // A file may give the key to a mate without saying that it is one.
        let within = match mate {
            None if !is_right && self.par.is_none() => moves_to_mate(&search(
                engine,
                history,
                solution[..solution.len().min(1)].to_vec(),
            )?),
            mate => *mate,
        };
        if let Some(within) = within {
            let line = mating_line(engine, history, mv, within)?;
            self.puzzle.mate = Some(within).filter(|_| line.is_some()).or(*mate);
            return Ok(line.or(is_right.then(|| vec![mv])));
        }
        let is_as_good = match self.par {
            Some(par) => search(engine, history, vec![mv])?
                .score()
                .is_some_and(|it| Mark::of(par, it).is_none()),
            None => false,
        };
        Ok((is_right || is_as_good).then(|| vec![mv]))
    }
}

/// A solution may end in mate only because its defence was poor.
fn drop_unforced_mate(puzzle: &mut Puzzle, engine: &mut Engine) -> Result<(), EngineError> {
    let Some((within, &key)) = puzzle.mate.zip(puzzle.solution.first()) else {
        return Ok(());
    };
    let is_forced = if within <= QUICKLY_PROVED {
        mating_line(engine, &puzzle.history, key, within)?.is_some()
    } else {
        // Without pruning it would take longer than a person should wait for a puzzle.
        moves_to_mate(&search(engine, &puzzle.history, vec![key])?).is_some_and(|it| it <= within)
    };
    puzzle.mate = puzzle.mate.filter(|_| is_forced);
    Ok(())
}

/// The search finds a long mate sooner, and only the solver is sure to find a short one.
fn mating_line(
    engine: &mut Engine,
    history: &History,
    mv: Move,
    within: u8,
) -> Result<Option<Vec<Move>>, EngineError> {
    if within > QUICKLY_PROVED {
        let found = search(engine, history, vec![mv])?;
        match moves_to_mate(&found) {
            Some(moves) if moves <= within => return Ok(Some(found.pv().to_vec())),
            None if found.depth >= 2 * within.min(MAX_MATE_MOVES) + 4 => return Ok(None),
            _ => {}
        }
    }
    let limits = Limits::default().movetime(PROOF_TIME);
    Ok(engine
        .mates_by(history, mv, within.min(MAX_MATE_MOVES), limits)?
        .map(|line| line.pv))
}

fn search(
    engine: &mut Engine,
    history: &History,
    among: Vec<Move>,
) -> Result<Analysis, EngineError> {
    let limits = Limits::default().movetime(SEARCH_TIME).among(among);
    engine.search(
        history.position(),
        history.earlier(),
        &limits,
        &AtomicBool::new(false),
        |_| {},
    )
}

fn moves_to_mate(found: &Analysis) -> Option<u8> {
    winning_mate(found.score()?)
}

fn winning_mate(score: Score) -> Option<u8> {
    u8::try_from(score.mate_in_moves()?)
        .ok()
        .filter(|&moves| moves > 0)
}
