//! A run of puzzles: those of a file, or the mistakes of some games.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;

use cellchess::engine::{Engine, EngineError};
use cellchess_formats::Exercise;
use cellchess_formats::pgn::{Scoresheet, Tags};

use super::own_mistakes::{Mistake, Record};
use super::{Appraisal, Attempt, Method};
use crate::play::Players;

/// Each exercise, or why it cannot be read.
pub type Source = Box<dyn Iterator<Item = Result<Exercise, String>> + Send>;

pub struct PuzzleSet {
    source: Source,
    method: Method,
    games_opened: usize,
    /// Of the last game that was opened.
    waiting: VecDeque<Mistake>,
    /// If the games are the person's own: the puzzles to leave out, as tried before.
    record: Option<Record>,
    /// Those that were failed before. They take turns with new ones.
    again: VecDeque<Mistake>,
    was_new: bool,
}

pub enum Dealt {
    /// With the mistake that it is made of, if its result is to be remembered.
    Puzzle(Box<Attempt>, Option<Box<Mistake>>),
    /// A record that is passed over, and why.
    Bad(String),
    /// A game that had nothing to set.
    Nothing,
    End,
}

impl PuzzleSet {
    pub fn new(
        source: impl Iterator<Item = Result<Exercise, String>> + Send + 'static,
        method: Method,
    ) -> Self {
        Self {
            source: Box::new(source),
            method,
            games_opened: 0,
            waiting: VecDeque::new(),
            record: None,
            again: VecDeque::new(),
            was_new: true,
        }
    }

    /// The mistakes of a game that has been searched already.
    pub fn of_mistakes(game: &Appraisal, tags: &Tags) -> Self {
        Self {
            waiting: Mistake::all_in(game, tags).into(),
            record: Players::from_tags(tags).map(|_| Record::default()),
            ..Self::new(std::iter::empty(), Method::default())
        }
    }

    /// The same for games of the person's own, going on from `record`.
    pub fn after(self, record: Record) -> anyhow::Result<Self> {
        Ok(Self {
            again: record.failed()?.into(),
            record: Some(record),
            ..self
        })
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The next. While a game is searched, `tell` hears how that is going.
    pub fn deal(
        &mut self,
        engine: &mut Engine,
        stop: &AtomicBool,
        tell: impl FnMut(String),
    ) -> Result<Dealt, EngineError> {
        if self.was_new && !self.again.is_empty() {
            return Ok(self.deal_again());
        }
        if self.waiting.is_empty() {
            match self.source.next() {
                None => return Ok(self.deal_again()),
                Some(Err(cause)) => return Ok(Dealt::Bad(cause)),
                Some(Ok(Exercise::Game(sheet))) => self.open(&sheet, engine, stop, tell)?,
                Some(Ok(Exercise::Puzzle(puzzle))) => {
                    let attempt = Attempt::begin(puzzle, engine)?;
                    return Ok(attempt.map_or_else(Dealt::Bad, |it| Dealt::Puzzle(it.into(), None)));
                }
            }
        }
        let next = self.waiting.pop_front();
        self.was_new = next.is_some();
        Ok(next.map_or(Dealt::Nothing, |it| self.dealt(it, false)))
    }

    fn deal_again(&mut self) -> Dealt {
        self.was_new = false;
        (self.again.pop_front()).map_or(Dealt::End, |it| self.dealt(it, true))
    }

    fn dealt(&self, mistake: Mistake, is_again: bool) -> Dealt {
        let attempt = mistake.attempt(is_again).into();
        Dealt::Puzzle(attempt, self.record.is_some().then(|| mistake.into()))
    }

    fn open(
        &mut self,
        sheet: &Scoresheet,
        engine: &mut Engine,
        stop: &AtomicBool,
        mut tell: impl FnMut(String),
    ) -> Result<(), EngineError> {
        self.games_opened += 1;
        let number = self.games_opened;
        let mut game = Appraisal::new(sheet.history().clone(), &self.method);
        game.complete(engine, stop, |left| {
            tell(format!(
                "Looking for mistakes in game {number}: {left} to go."
            ));
        })?;
        if game.is_done() {
            let is_new = |it: &Mistake| !self.record.as_ref().is_some_and(|record| record.has(it));
            self.waiting = (Mistake::all_in(&game, &sheet.tags)
                .into_iter()
                .filter(is_new))
            .collect();
        }
        Ok(())
    }
}
