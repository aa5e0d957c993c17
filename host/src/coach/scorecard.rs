//! The score of a run of puzzles.

use std::fmt;

use super::own_mistakes::Mistake;

/// A puzzle counts as solved only without a wrong move or any help.
#[derive(Clone, Default)]
pub struct Scorecard {
    /// The puzzles set so far, and those before the first.
    pub number: usize,
    pub results: Vec<bool>,
    /// Whether the puzzle in hand is among the results.
    is_counted: bool,
    /// Why each bad record was passed over.
    pub faults: Vec<String>,
    /// What the puzzle in hand is made of, if its result is to be remembered.
    mistake: Option<Box<Mistake>>,
    /// Why a result could not be remembered.
    pub save_error: Option<String>,
    /// Whether every puzzle was set.
    pub has_ended: bool,
}

impl Scorecard {
    /// For a run that leaves so many puzzles out.
    pub fn after(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    pub fn begin_puzzle(&mut self, mistake: Option<Box<Mistake>>) {
        (self.number, self.is_counted, self.mistake) = (self.number + 1, false, mistake);
    }

    /// Only the first word on a puzzle counts. Tells whether this was it.
    pub fn count(&mut self, is_solved: bool) -> bool {
        let is_first = !std::mem::replace(&mut self.is_counted, true);
        self.results.extend(is_first.then_some(is_solved));
        if let Some(Err(error)) = self.mistake.take().map(|it| it.record(is_solved)) {
            self.save_error = Some(format!("the result is not remembered: {error:#}"));
        }
        is_first
    }

    /// Counts a puzzle that has been finished, and says how it went.
    pub fn finish(&mut self) -> &'static str {
        if self.count(true) {
            "Solved."
        } else {
            "Right, but this one does not count."
        }
    }
}

/// Such as `3 of 5 solved, 2 in a row`.
impl fmt::Display for Scorecard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let solved = self.results.iter().filter(|&&solved| solved).count();
        write!(out, "{solved} of {} solved", self.results.len())?;
        match self
            .results
            .iter()
            .rev()
            .take_while(|&&solved| solved)
            .count()
        {
            streak @ 2.. if streak < solved => write!(out, ", {streak} in a row"),
            _ => Ok(()),
        }
    }
}
