//! A game with a search of each position, and what those say of its moves.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cellchess::engine::{Analysis, Engine, EngineError, Limits};
use cellchess_rules::{Action, Colour, History, Move, Position, Score};

use super::judgement::{Mark, expected_result, game_accuracy};
use super::kept_reviews;
use crate::wording::{for_white, numbered, numbered_move, scored};

/// The most plies of a better line that are shown.
const BETTER_LINE: usize = 8;

/// How a game is searched.
#[derive(Clone, Default)]
pub struct Method {
    /// For the first look at each position.
    pub(super) limits: Limits,
    /// What evaluates, if the review is to be kept. One by another judge is not taken for it.
    judge: Option<String>,
}

impl Method {
    /// Nothing is kept, since the next run may ask for other limits.
    pub fn within(limits: Limits) -> Self {
        let judge = None;
        Self { limits, judge }
    }

    pub fn usual(engine: &Engine) -> Self {
        Self {
            limits: engine.quick_look(),
            judge: Some(engine.judge()),
        }
    }

    pub fn unkept(self) -> Self {
        Self::within(self.limits)
    }
}

/// What a search found in one position.
#[derive(Clone, Default)]
pub struct Finding {
    pub depth: u8,
    /// For the mover.
    pub score: Score,
    pub line: Vec<Move>,
}

impl From<&Analysis> for Finding {
    fn from(search: &Analysis) -> Self {
        Self {
            depth: search.depth,
            score: search.score().unwrap_or_default(),
            line: search.pv().iter().copied().take(BETTER_LINE).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Look {
    Short,
    /// At the better move, followed by the reply that the game had. A search may prune that reply,
    /// and then blames a move for what befalls every move. This puts the truth in the hash table.
    Trial,
    Long,
}

/// Every position gets a short look, from the last back, so that what the search learns of the end
/// helps with the moves that led to it. Then both ends of each move in question get a long one.
pub struct Appraisal {
    pub history: History,
    method: Method,
    /// By ply: what was found, and the last look that was taken.
    findings: Vec<Option<(Finding, Look)>>,
    is_drawn: bool,
    /// What went wrong meanwhile, with the endgame tables or with keeping the review.
    pub faults: Vec<String>,
}

impl Appraisal {
    /// Done already if its review was kept, and else with no position searched yet.
    pub fn new(history: History, method: &Method) -> Self {
        let judge = method.judge.as_deref();
        let findings = match judge.and_then(|judge| kept_reviews::find(&history, judge)) {
            Some(kept) => kept.into_iter().map(|it| Some((it, Look::Long))).collect(),
            None => vec![None; history.moves().len() + 1],
        };
        Self {
            is_drawn: history.outcome().is_some_and(|it| it.winner().is_none()),
            history,
            method: method.clone(),
            findings,
            faults: Vec::new(),
        }
    }

    /// Searches what is left, unless told to `stop`. `tell` hears how many positions are to go.
    pub fn complete(
        &mut self,
        engine: &mut Engine,
        stop: &AtomicBool,
        mut tell: impl FnMut(usize),
    ) -> Result<(), EngineError> {
        engine.new_game()?;
        while let Some((line, limits)) = self.next_search() {
            tell(self.positions_to_go());
            let search = engine.search(line.position(), line.earlier(), &limits, stop, |_| {})?;
            if stop.load(Relaxed) {
                break;
            }
            self.add(&search);
        }
        Ok(())
    }

    pub fn plies(&self) -> usize {
        self.history.moves().len()
    }

    /// What to search next, and within which limits.
    pub fn next_search(&self) -> Option<(History, Limits)> {
        let ((ply, look), limits) = (self.next_look()?, self.method.limits.clone());
        Some(match look {
            Look::Short => (self.up_to(ply), limits),
            Look::Trial => (self.trial(ply)?, limits.lengthened()),
            Look::Long => (self.up_to(ply), limits.lengthened()),
        })
    }

    pub fn is_done(&self) -> bool {
        self.next_look().is_none()
    }

    /// As far as is known yet.
    pub fn positions_to_go(&self) -> usize {
        self.findings.iter().filter(|it| it.is_none()).count() + self.unsettled().count()
    }

    /// Takes the search that [`next_search`](Self::next_search) asked for.
    pub fn add(&mut self, search: &Analysis) {
        let Some((ply, look)) = self.next_look() else {
            return;
        };
        let unchanged = self.finding(ply).filter(|_| look == Look::Trial).cloned();
        self.findings[ply] = Some((unchanged.unwrap_or_else(|| search.into()), look));
        self.faults.extend_from_slice(&search.table_faults);
        if let Some(judge) = &self.method.judge
            && self.is_done()
            && self.faults.is_empty()
        {
            let findings = self.findings.iter().flatten().map(|it| &it.0);
            let error = kept_reviews::keep(&self.history, judge, findings).err();
            self.faults
                .extend(error.map(|it| format!("the review is not kept: {it:#}")));
        }
    }

    fn next_look(&self) -> Option<(usize, Look)> {
        if let Some(ply) = self.findings.iter().rposition(Option::is_none) {
            return (self.plies() > 0).then_some((ply, Look::Short));
        }
        let ply = self.unsettled().next_back()?;
        let needs_trial = !self.has_had(ply, Look::Trial) && self.trial(ply).is_some();
        Some((ply, if needs_trial { Look::Trial } else { Look::Long }))
    }

    fn has_had(&self, ply: usize, look: Look) -> bool {
        self.findings[ply].as_ref().is_some_and(|it| it.1 >= look)
    }

    /// The positions that need a long look.
    fn unsettled(&self) -> impl DoubleEndedIterator<Item = usize> {
        let is_in_question = |ply: usize| {
            let scores = self.score(ply).zip(self.played(ply));
            scores.is_some_and(|(best, played)| Mark::is_in_question(best, played))
        };
        (0..=self.plies()).filter(move |&ply| {
            !self.has_had(ply, Look::Long)
                && (is_in_question(ply) || ply > 0 && is_in_question(ply - 1))
        })
    }

    /// The line of a [trial](Look::Trial), if the move at `ply` is marked and there is one to make.
    fn trial(&self, ply: usize) -> Option<History> {
        let (&better, expected) = self.mark(ply).and(self.better_line(ply).split_first())?;
        let reply = self
            .chosen_move(ply + 1)
            .filter(|it| expected.first() != Some(it))?;
        let mut line = self.up_to(ply);
        line.play(better);
        line.position().legal_moves().contains(&reply).then(|| {
            line.play(reply);
            line
        })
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

    pub fn finding(&self, ply: usize) -> Option<&Finding> {
        self.findings.get(ply)?.as_ref().map(|it| &it.0)
    }

    /// For the mover at `ply`.
    pub fn score(&self, ply: usize) -> Option<Score> {
        let is_draw = self.is_drawn && ply == self.plies();
        (self.finding(ply)).map(|it| if is_draw { Score::DRAW } else { it.score })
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

    /// The mover's score after the move at `ply`.
    fn played(&self, ply: usize) -> Option<Score> {
        self.chosen_move(ply).and(self.score(ply + 1)).map(|it| -it)
    }

    fn is_best(&self, ply: usize) -> bool {
        self.better_line(ply).first().copied() == self.chosen_move(ply)
    }

    /// The best score at `ply`, and that of the move that was played.
    fn scores(&self, ply: usize) -> Option<(Score, Score)> {
        let (best, played) = self.score(ply).zip(self.played(ply))?;
        Some((best, if self.is_best(ply) { best } else { played }))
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
        self.finding(ply).map_or(&[], |it| &it.line)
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

    /// The accuracy of `side` in percent, and how many of its moves have each mark.
    pub fn tally(&self, side: Colour) -> Option<(f64, [usize; 3])> {
        let white_score = |ply| Some(for_white(self.position(ply), self.score(ply)?));
        let white_scores = Option::<Vec<Score>>::from_iter((0..=self.plies()).map(white_score))?;
        let plies = (0..self.plies()).filter(|&ply| self.position(ply).side_to_move() == side);
        let judged = |ply| self.scores(ply).map(|(best, played)| (ply, best, played));
        let moves = Vec::from_iter(plies.filter_map(judged));
        let count = |mark| (moves.iter().filter(|it| self.mark(it.0) == Some(mark))).count();
        (!moves.is_empty()).then(|| (game_accuracy(&white_scores, &moves), Mark::ALL.map(count)))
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
        let findings = self.findings.iter().flatten().map(|it| &it.0);
        let shallow = findings.filter(|it| it.depth < TRUSTED_DEPTH && !it.line.is_empty());
        (2 * shallow.count() > self.findings.len()).then_some(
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
