//! The evaluation: 64 leaves, summed by a tree of 63 adders.
//!
//! | Part | Its leaves are |
//! |---|---|
//! | `network/` | the products of a neural network's neurons, whose sums follow each move |
//! | `terms/` | the squares: a piece-square value, and a bonus for the attacks there |
//!
//! A fabric has one or the other, behind the ports of `top`. The weights load over the link.

mod network;
mod terms;
#[cfg(test)]
mod tests;
mod top;

pub use cellchess_protocol::Evaluator;
#[cfg(test)]
pub(crate) use network::PipelinedTree;
pub use terms::AdderTree;
pub(crate) use top::Evaluation;
