//! What the fabric and its host agree on, with no hardware in it. The RTL, the twin and the host
//! all take these facts from here, so that each is stated once.
//!
//! Programs should use the part that `cellchess-hdl` re-exports. The rest follows the design, and
//! may change in any release.

mod evaluator;
pub mod geometry;
pub mod job;
pub mod network;
pub mod policy;
pub mod sdram;
pub mod search;
mod size;
pub mod timing;
pub mod wire;

pub use evaluator::Evaluator;
pub use policy::Policy;
pub use size::{Size, Tables};
