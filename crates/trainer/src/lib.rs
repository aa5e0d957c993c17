//! Trains a network: plays games, labels their positions, fits the weights and plays a match.
//! It also tunes the search.
//!
//! It is the inside of `cellchess train`, and may change in any release.

mod checkpoint;
mod fit;
mod games;
mod material;
mod parallel;
mod plan;
mod sample;
mod spsa;
mod training;

pub use games::player::Player;
pub use plan::{Effort, Plan};
pub use spsa::Spsa;
pub use training::{Outcome, Progress, Training};
