//! How the array finds the moves of the root, and in what order they are tried.

use std::collections::VecDeque;

use cellchess_protocol::job::layout::move_of;
use cellchess_rules::Move;

use super::tap::Tap;
use crate::SimError;

/// One thing that the core did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// When its answer came, counted from the first cycle of the search.
    pub cycle: u32,
    /// What.
    pub activity: Activity,
}

/// Sets of cells are bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Activity {
    /// The `talkers` transmit, and some of the cells that hear them are the `answers`.
    Pass {
        quest: Quest,
        talkers: u64,
        answers: u64,
    },
    /// The picker's next move is made on a copy of the board.
    Try { mv: Move, is_legal: bool },
}

/// What a pass looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quest {
    /// Backwards from all the other side's men: those that can capture any of them.
    Capturers,
    /// Where one man can capture.
    Captures,
    /// Where it can promote, win a race or close a sandwich.
    NoisyMoves,
    /// The squares that the other side attacks.
    Threats,
    /// Where else one man can go.
    QuietMoves,
}

/// Whether the [`Recorder`] reads this signal.
pub(super) fn is_needed(path: &str) -> bool {
    let wanted = [
        "array.answer",
        "array.cells.talkers",
        "loader.loaded",
        "maker.request",
        "maker.made",
    ];
    wanted.contains(&path)
}

/// Watches a perft of one ply.
#[derive(Default)]
pub(super) struct Recorder {
    pub steps: Vec<Step>,
    cycle: u32,
    /// Those of the passes that are between the cells and the answer.
    talkers: VecDeque<u64>,
    in_hand: Option<Move>,
}

impl Recorder {
    pub fn watch(&mut self, tap: &Tap) -> Result<(), SimError> {
        self.cycle += 1;
        if tap.is_high("loader.loaded.valid")? {
            self.cycle = 0;
        }
        let cycle = self.cycle;
        for activity in [self.pass(tap)?, self.trial(tap)?].into_iter().flatten() {
            self.steps.push(Step { cycle, activity });
        }
        Ok(())
    }

    fn pass(&mut self, tap: &Tap) -> Result<Option<Activity>, SimError> {
        const CYCLES_TO_ANSWER: usize = 3;
        self.talkers.push_front(tap.get("array.cells.talkers")?);
        self.talkers.resize(CYCLES_TO_ANSWER + 1, 0);
        let (talkers, answers) = (self.talkers[CYCLES_TO_ANSWER], tap.get("array.answer.set")?);
        let quest = match tap.state("array.answer.pass.question")? {
            _ if !tap.is_high("array.answer.pass.valid")? => return Ok(None),
            "Capturers" => Quest::Capturers,
            "Attacked" => Quest::Threats,
            _ if answers == 0 => return Ok(None),
            "Captures" => Quest::Captures,
            "NoisyMoves" => Quest::NoisyMoves,
            "QuietMoves" => Quest::QuietMoves,
            _ => return Ok(None),
        };
        Ok(Some(Activity::Pass {
            quest,
            talkers,
            answers,
        }))
    }

    fn trial(&mut self, tap: &Tap) -> Result<Option<Activity>, SimError> {
        if let Some(mv) = move_to_make(tap)? {
            self.in_hand = Some(mv);
        }
        let (is_made, is_legal) = (
            tap.is_high("maker.made.valid")?,
            tap.is_high("maker.made.is_legal")?,
        );
        Ok(self
            .in_hand
            .take_if(|_| is_made)
            .map(|mv| Activity::Try { mv, is_legal }))
    }
}

/// The one that the maker is asked for in this cycle.
pub(super) fn move_to_make(tap: &Tap) -> Result<Option<Move>, SimError> {
    let is_asked =
        tap.is_high("maker.request.valid")? && tap.state("maker.request.making")? == "Move";
    Ok(move_of(tap.get("maker.request.mv.code")? as u16).filter(|_| is_asked))
}
