//! What the fabric and its host agree on, with no hardware in it. The RTL, the twin and the host
//! all take these facts from here, so that each is stated once.
//!
//! Programs should use the part that `cellchess-hdl` re-exports. The rest follows the design, and
//! may change in any release.

pub mod endings;
mod evaluator;
mod generation;
pub mod geometry;
pub mod job;
pub mod policy;
pub mod sdram;
pub mod second;
pub mod timing;
pub mod wire;

pub use evaluator::Evaluator;
pub use generation::{Generation, Policies};
