//! The evaluation: 64 leaves, summed by a tree of 63 adders.
//!
//! | Part | Its leaves are |
//! |---|---|
//! | `terms/` | the squares: a piece-square value, and a bonus for the attacks there |
//! | `network/` | the neurons of a small neural network |
//!
//! A core has one or the other, behind the ports of `evaluator`. Both are incremental: they follow
//! each square that a move changes, made or taken back. The weights load over the link.

mod evaluator;
mod network;
pub mod probe_points;
pub(crate) mod signals;
mod terms;
#[cfg(test)]
mod tests;
mod tree;

pub use cellchess_protocol::Evaluator;
pub(crate) use evaluator::EvaluationUnit;
pub(crate) use signals::Royal;
pub use tree::AdderTree;
#[cfg(test)]
pub(crate) use tree::WideTree;
