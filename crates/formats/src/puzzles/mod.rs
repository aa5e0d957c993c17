//! Puzzles, from EPD, from PGN, or from the CSV of Lichess's puzzle database.

mod entries;
mod lichess;

use std::{io::Read, sync::Arc};

use cellchess_rules::{Colour, Game, History, Move, Position};

use self::entries::{Entries, Entry};
use crate::epd::Record;
use crate::fault::Fault;
use crate::pgn::{Scoresheet, is_starting_array};

/// A position to solve. One that has no answer at all is for an engine to judge.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its position, and any moves that led to it.
    pub history: History,
    /// What its file calls it.
    pub name: Option<String>,
    /// The solver's moves and the replies to them.
    pub solution: Vec<Move>,
    /// Other first moves that are right.
    pub also_right: Vec<Move>,
    /// First moves that are wrong. If it says nothing else, any other is right.
    pub wrong: Vec<Move>,
    /// The moves in which the solver mates, by the file's word. The defence may have better.
    pub mate: Option<u8>,
}

/// What a file of puzzles holds.
#[derive(Debug)]
pub enum Exercise {
    /// A position.
    Puzzle(Puzzle),
    /// A game, whose mistakes can be made into puzzles.
    Game(Scoresheet),
}

impl Puzzle {
    /// One with no answer.
    pub fn new(history: History, name: Option<String>) -> Self {
        let (solution, also_right, wrong) = Default::default();
        Self {
            history,
            name,
            solution,
            also_right,
            wrong,
            mate: None,
        }
    }

    fn solved_by(mut self, solution: Vec<Move>) -> Result<Self, String> {
        let start = self.history.position();
        if let Some(outcome) = start.outcome() {
            return Err(format!(
                "there is nothing to solve, since the game is over: {outcome}"
            ));
        }
        let end = solution
            .iter()
            .fold(start.clone(), |position, &mv| position.after(mv));
        if end.outcome().and_then(|it| it.winner()) == Some(start.side_to_move()) {
            self.mate = u8::try_from(solution.len().div_ceil(2)).ok();
        }
        Ok(Self { solution, ..self })
    }

    /// In a Lichess study, `Orientation` names the solver, and the opponent may move first.
    fn of_pgn(sheet: &Scoresheet) -> Result<Self, String> {
        let (tags, game) = (&sheet.tags, sheet.history());
        let name = tags.players().or(tags.known("Event").map(String::from));
        let is_named = |side: Colour| {
            let named = tags.known("Orientation").unwrap_or_default();
            named.eq_ignore_ascii_case(&side.to_string())
        };
        let first = game.start().side_to_move();
        // An author may have forgotten to turn the board, but never has the solver mated.
        let first_mates = game.outcome().and_then(|it| it.winner()) == Some(first);
        let (mut history, mut solution) = (History::new(game.start().clone()), game.moves());
        if is_named(!first)
            && !first_mates
            && let [opening, rest @ ..] = solution
        {
            history.play(*opening);
            solution = rest;
        }
        Self::new(history, name).solved_by(solution.to_vec())
    }

    fn of_epd(game: &Arc<Game>, text: &str, line: u64) -> Result<Self, String> {
        let record = Record::parse(game, text, line)?;
        let also_right = record.moves("bm")?.unwrap_or_default();
        let solution = record
            .line_of("pv")?
            .unwrap_or(Vec::from_iter(also_right.first().copied()));
        let puzzle = Self {
            also_right,
            wrong: record.moves("am")?.unwrap_or_default(),
            mate: record
                .mate()?
                .and_then(|moves| moves.try_into().ok())
                .filter(|&moves| moves > 0),
            ..Self::new(History::new(record.position.clone()), record.id.clone())
        };
        puzzle.solved_by(solution)
    }
}

/// The exercises of a file. The first line that looks like a record or a header tells its format.
pub struct Exercises<R> {
    game: Arc<Game>,
    entries: Entries<R>,
    all_are_games: bool,
}

impl<R: Read> Exercises<R> {
    /// A PGN game from a set-up position is a puzzle and its solution, unless `all_are_games`.
    pub fn new(input: R, game: Arc<Game>, all_are_games: bool) -> Self {
        Self {
            game,
            entries: Entries::new(input),
            all_are_games,
        }
    }

    fn exercise(&self, entry: Entry) -> Result<Exercise, Fault> {
        let game = &self.game;
        let (puzzle, line) = match entry {
            Entry::Epd(line) => (Puzzle::of_epd(game, &line.text, line.number), line.number),
            Entry::Row(line, columns) => {
                (columns.puzzle(game, &line.text, line.number), line.number)
            }
            Entry::Game(text) => match text.replay(game)? {
                sheet if self.all_are_games || is_whole_game(&sheet) => {
                    return Ok(Exercise::Game(sheet));
                }
                sheet => (Puzzle::of_pgn(&sheet), text.line),
            },
        };
        puzzle
            .map(Exercise::Puzzle)
            .map_err(|cause| Fault::new(line, cause))
    }
}

impl<R: Read> Iterator for Exercises<R> {
    type Item = Result<Exercise, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// The records that are skipped are not checked. A fault that ends the file among them is given.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let mut last_fault = None;
        for index in 0..=skipped {
            last_fault = match self.entries.next() {
                Some(entry) if index == skipped => {
                    return Some(entry.and_then(|it| self.exercise(it)));
                }
                Some(Ok(Entry::Game(text))) if text.is_cut() => text.replay(&self.game).err(),
                Some(entry) => entry.err(),
                None => break,
            };
        }
        last_fault.map(Err)
    }
}

/// Chess960, odds and the other games have a `FEN` tag too, as has a game that was played here from a position.
fn is_whole_game(sheet: &Scoresheet) -> bool {
    let start = sheet.history().start();
    *start == Position::start(start.game())
        || is_starting_array(start)
        || (sheet.tags.iter()).any(|(name, _)| name.starts_with("Cellchess"))
}
