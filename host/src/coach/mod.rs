//! Learning from games: what each move lost, puzzles, and a rating. Their full screen is in `screen`.

mod appraisal;
mod attempt;
mod judgement;
mod kept_reviews;
mod own_mistakes;
pub mod plain;
mod puzzle_set;
mod rating;
mod scorecard;

pub use appraisal::{Appraisal, Method};
pub use attempt::{Attempt, Ruling};
pub use judgement::Mark;
pub use own_mistakes::Record;
pub use puzzle_set::{Dealt, PuzzleSet, Source};
pub use rating::Rating;
pub use scorecard::Scorecard;
