//! A game with a search of each position, and what those say of its moves.

use std::sync::atomic::AtomicBool;

use cellchess::engine::{Analysis, Engine, EngineError, Limits};
use cellchess_rules::{Action, Colour, History, Move, Position, Score};

use super::judgement::{Mark, accuracy, expected_result};
use crate::wording::{for_white, numbered, numbered_move, scored};

/// The most plies of a better line that are shown.
const BETTER_LINE: usize = 8;

pub struct Appraisal {
    pub history: History,
    /// From the last position back. What the search learns of the end then helps with the moves
    /// that led to it.
    searches: Vec<Analysis>,
    /// That of each search, unless what followed the game's move corrects it.
    scores: Vec<Option<Score>>,
    /// Whether the position in hand is being searched again. A short search may blame a move only
    /// because it does not see that the others lose too.
    is_second_look: bool,
    /// What is wrong with the endgame tables that have failed meanwhile.
    pub table_faults: Vec<String>,
}

impl Appraisal {
    /// With no position searched yet.
    pub fn new(history: History) -> Self {
        Self {
            history,
            searches: Vec::new(),
            scores: Vec::new(),
            is_second_look: false,
            table_faults: Vec::new(),
        }
    }

    /// Searches the whole game. `tell` hears how many positions are done.
    pub fn of(
        engine: &mut Engine,
        history: &History,
        limits: &Limits,
        stop: &AtomicBool,
        mut tell: impl FnMut(usize),
    ) -> Result<Self, EngineError> {
        let mut appraisal = Self::new(history.clone());
        engine.new_game()?;
        while let Some(ply) = appraisal.next_ply().filter(|_| !history.moves().is_empty()) {
            tell(appraisal.searches.len());
            let (position, earlier) = (appraisal.position(ply), &history.earlier()[..ply]);
            let limits = appraisal.next_limits(limits);
            appraisal.add(engine.search(position, earlier, &limits, stop, |_| {})?);
        }
        Ok(appraisal)
    }

    pub fn plies(&self) -> usize {
        self.history.moves().len()
    }

    /// The position to search next, by the plies before it.
    pub fn next_ply(&self) -> Option<usize> {
        self.plies().checked_sub(self.searches.len())
    }

    /// The limits for that search, given the usual ones.
    pub fn next_limits(&self, usual: &Limits) -> Limits {
        match self.is_second_look {
            true => usual.clone().lengthened(),
            false => usual.clone(),
        }
    }

    /// Takes the search of the position at [`next_ply`](Self::next_ply).
    pub fn add(&mut self, search: Analysis) {
        let Some(ply) = self.next_ply() else { return };
        self.table_faults.extend_from_slice(&search.table_faults);
        let (found, mv) = (search.score(), self.chosen_move(ply));
        let played = mv.and(self.score(ply + 1)).map(|it| -it);
        let is_in_doubt = found
            .zip(played)
            .is_some_and(|(found, played)| Mark::of(found, played).is_some());
        self.is_second_look = is_in_doubt && !self.is_second_look;
        if self.is_second_look {
            return;
        }
        let ending = self.history.outcome().filter(|_| ply == self.plies());
        self.scores.push(match played.filter(|it| !it.is_mate()) {
            _ if ending.is_some_and(|it| it.winner().is_none()) => Some(Score::DRAW),
            Some(played) if is_in_doubt && search.best() == mv => Some(played),
            played => found.max(played),
        });
        self.searches.push(search);
    }

    pub fn position(&self, ply: usize) -> &Position {
        self.history
            .earlier()
            .get(ply)
            .unwrap_or(self.history.position())
    }

    /// The game as far as `ply`.
    pub fn up_to(&self, ply: usize) -> History {
        let mut history = History::new(self.history.start().clone());
        self.history.moves()[..ply]
            .iter()
            .for_each(|&mv| history.play(mv));
        history
    }

    pub fn search(&self, ply: usize) -> Option<&Analysis> {
        self.searches.get(self.plies().checked_sub(ply)?)
    }

    /// For the mover at `ply`.
    pub fn score(&self, ply: usize) -> Option<Score> {
        *self.scores.get(self.plies().checked_sub(ply)?)?
    }

    /// The result that White can expect at `ply`, from 0 to 1.
    pub fn outlook(&self, ply: usize) -> Option<f64> {
        Some(expected_result(for_white(
            self.position(ply),
            self.score(ply)?,
        )))
    }

    /// A pass is no player's choice: it skips a reply, or a turn that ran out of time.
    fn chosen_move(&self, ply: usize) -> Option<Move> {
        let mv = self.history.moves().get(ply).copied();
        mv.filter(|&mv| mv != Move::of(Action::Pass))
    }

    /// The best score at `ply`, and that of the move that was played.
    fn scores(&self, ply: usize) -> Option<(Score, Score)> {
        let (mv, best) = (self.chosen_move(ply)?, self.score(ply)?);
        let is_best = self.search(ply)?.best() == Some(mv);
        Some((best, if is_best { best } else { -self.score(ply + 1)? }))
    }

    /// That of the move that was played at `ply`.
    pub fn mark(&self, ply: usize) -> Option<Mark> {
        self.scores(ply)
            .and_then(|(best, played)| Mark::of(best, played))
    }

    /// Each marked move's ply, in order.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = (usize, Mark)> {
        (0..self.plies()).filter_map(|ply| Some((ply, self.mark(ply)?)))
    }

    /// The start of the best line at `ply`.
    pub fn better_line(&self, ply: usize) -> &[Move] {
        let line = self.search(ply).map_or(&[][..], Analysis::pv);
        &line[..line.len().min(BETTER_LINE)]
    }

    /// Such as `9... b5? is a mistake: +2.10 to +5.30. Better is 9... Qc7 10. O-O-O`.
    pub fn criticism(&self, ply: usize) -> Option<String> {
        let (mark, position, (best, played)) =
            (self.mark(ply)?, self.position(ply), self.scores(ply)?);
        let [best, played] = [best, played].map(|score| scored(for_white(position, score)));
        Some(format!(
            "{}{} is {} {}: {best} to {played}. Better is {}",
            numbered_move(position, self.history.moves()[ply]),
            mark.symbol(),
            if mark == Mark::Inaccuracy { "an" } else { "a" },
            mark.names()[0],
            numbered(position, self.better_line(ply)),
        ))
    }

    /// The mean accuracy of the moves of `side` in percent, and how many have each mark.
    pub fn tally(&self, side: Colour) -> Option<(f64, [usize; 3])> {
        let plies = (0..self.plies()).filter(|&ply| self.position(ply).side_to_move() == side);
        let scores = Vec::from_iter(plies.filter_map(|ply| self.scores(ply)));
        let sum: f64 = scores
            .iter()
            .map(|&(best, played)| accuracy(best, played))
            .sum();
        let count = |mark| {
            scores
                .iter()
                .filter(|it| Mark::of(it.0, it.1) == Some(mark))
                .count()
        };
        (!scores.is_empty()).then(|| (100.0 * sum / scores.len() as f64, Mark::ALL.map(count)))
    }

    /// Such as `White: accuracy 91%, 1 inaccuracy, 0 mistakes, 0 blunders.`, for each side that moved.
    pub fn summaries(&self) -> Vec<String> {
        let summary = |side| {
            let (accuracy, counts) = self.tally(side)?;
            let counted = |(mark, count): (Mark, usize)| {
                format!("{count} {}", mark.names()[usize::from(count != 1)])
            };
            let counts = Vec::from_iter(Mark::ALL.into_iter().zip(counts).map(counted));
            Some(format!(
                "{side}: accuracy {accuracy:.0}%, {}.",
                counts.join(", ")
            ))
        };
        Colour::ALL.into_iter().filter_map(summary).collect()
    }

    /// Says so if the searches were too shallow to trust.
    pub fn caveat(&self) -> Option<&'static str> {
        const TRUSTED_DEPTH: u8 = 9;
        let shallow = self
            .searches
            .iter()
            .filter(|it| it.depth < TRUSTED_DEPTH && it.best().is_some());
        (2 * shallow.count() > self.searches.len()).then_some(
            "the searches were shallow, so marks may be wrong. A higher limit sees more.",
        )
    }

    /// Whether `comment` is what [`summaries`](Self::summaries) once gave.
    pub fn is_summary(comment: &str) -> bool {
        let words = Vec::from_iter(comment.split_whitespace());
        matches!(
            words[..],
            [
                "White:" | "Black:",
                "accuracy",
                ..,
                "blunder." | "blunders."
            ]
        )
    }
}
