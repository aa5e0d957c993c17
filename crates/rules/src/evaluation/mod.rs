//! The weights of the evaluation, and what they mean.
//!
//! A square is worth its piece's material and placement, plus one bonus for the
//! [`Situation`] that it is in. The fabric sums the 64 squares; this module only defines them.

mod measured;
mod situation;
mod standard;
mod tapered;
mod town;
mod weights;

pub use situation::Situation;
pub use tapered::TaperedWeights;
pub use weights::{Parameter, Weights};
