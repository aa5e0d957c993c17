//! The engine as an opponent: its book, its openings and its strength.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cellchess_rules::{History, Move, Position};
use fastrand::Rng;

use super::{Analysis, Book, Elo, Engine, EngineError, FIFTY_MOVES, Level, Limits, Source};

/// In so many plies from the start, a move is drawn from among the best few.
const VARIED_PLIES: usize = 6;
const VARIED_MOVES: usize = 4;
/// The most that such a move may seem worse than the best, in centipawns.
const VARIED_MARGIN: i16 = 15;
/// With less, there is no time for several lines.
const VARIED_TIME: Duration = Duration::from_millis(10);

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strength {
    /// As well as its limits allow.
    #[default]
    Full,
    /// In a set way.
    Level(Level),
    /// At a rating.
    Rated(Elo),
}

impl Engine {
    /// Chooses the book that [`play`](Self::play) looks in first.
    pub fn set_book(&mut self, book: Option<Arc<Book>>) {
        self.book = book;
    }

    /// The book's move: drawn by weight with `random`, and else the heaviest. A book knows nothing
    /// of the positions that came `earlier`, so the search decides wherever they could bring a draw.
    pub fn book_move(
        &self,
        position: &Position,
        earlier: &[Position],
        random: Option<&mut Rng>,
    ) -> Option<Analysis> {
        let mut moves = self.book.as_ref()?.moves(position);
        let is_new = |next: Position| earlier.iter().all(|old| old.key() != next.key());
        moves.retain(|&(mv, _)| is_new(position.after(mv)));
        let is_near_draw = !position.repeated_keys(earlier).is_empty()
            || position.halfmove_clock() >= FIFTY_MOVES - 2;
        if is_near_draw {
            return None;
        }
        let &(heaviest, _) = moves.iter().rev().max_by_key(|(_, weight)| weight)?;
        let mut lots = moves
            .iter()
            .flat_map(|&(mv, weight)| std::iter::repeat_n(mv, weight.into()));
        let drawn = random.and_then(|random| lots.nth(random.usize(..lots.clone().count())));
        Some(Analysis {
            unscored: drawn.or(Some(heaviest)),
            source: Source::Book,
            ..Analysis::default()
        })
    }

    /// Finds the next move of a game. Under a limit of real time, games differ from each other; under
    /// any other, they repeat. The rest is as for [`search`](Self::search).
    pub fn play(
        &mut self,
        strength: Strength,
        history: &History,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let position = history.position();
        let is_open = limits.lines <= 1 && limits.among.is_empty();
        let varies = is_open && limits.is_wall_time() && limits.usual_time().is_some();
        let mut random = if varies {
            Rng::new()
        } else {
            Rng::with_seed(position.key())
        };
        let lots = varies.then_some(&mut random);
        if is_open && let Some(found) = self.book_move(position, history.earlier(), lots) {
            return Ok(found);
        }
        let is_opening = history.moves().len() < VARIED_PLIES
            && *history.start() == Position::start(position.game());
        if let Strength::Rated(elo) = strength
            && let Some(mut profile) = elo.profile()
        {
            if is_opening {
                profile.candidates = profile.candidates.max(VARIED_MOVES as f64);
                profile.blur = profile.blur.max(VARIED_MARGIN.into());
            }
            return self.play_rated(profile, history, limits, &mut random, stop, &mut progress);
        }
        match strength {
            _ if varies && is_opening && limits.usual_time() >= Some(VARIED_TIME) => {
                self.vary(strength, history, limits, &mut random, stop, progress)
            }
            Strength::Level(level) => {
                self.choose(level, history, limits.usual_time(), stop, progress)
            }
            _ => self.search(position, history.earlier(), limits, stop, progress),
        }
    }

    /// Each move draws its handicap first, so that the line on show is the one that will be played.
    fn vary(
        &mut self,
        strength: Strength,
        history: &History,
        limits: &Limits,
        random: &mut Rng,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let position = history.position();
        let handicaps = Vec::from_iter(
            position
                .turns()
                .into_iter()
                .map(|mv| (mv, random.i16(0..=VARIED_MARGIN))),
        );
        let handicap = |mv: Option<&Move>| {
            handicaps
                .iter()
                .find(|it| Some(&it.0) == mv)
                .map_or(0, |it| it.1)
        };
        let chosen = |found: &Analysis| {
            let lines = found.lines.iter().enumerate().rev();
            let rank = lines.max_by_key(|(_, line)| line.score.get() - handicap(line.pv.first()));
            let is_decided = found.score().is_some_and(|score| score.is_mate());
            found
                .clone()
                .led_by(rank.filter(|_| !is_decided).map_or(0, |(rank, _)| rank), 1)
        };
        let mut limits = limits.clone().lines(VARIED_MOVES);
        if let Strength::Level(level) = strength {
            limits = limits.depth(level.plies());
        }
        let found = self.search(position, history.earlier(), &limits, stop, |so_far| {
            progress(&chosen(so_far))
        })?;
        Ok(chosen(&found))
    }
}
