//! The evaluation: 64 leaves, summed by a tree of 63 adders.
//!
//! ```text
//! a piece lands ─► tables ─► its leaf's registers ─┐
//! planes ─► scanner ─┬─► situations ─► each leaf picks a bonus ─► 63 adders ─► root
//! attacks ───────────┘
//! ```
//!
//! It is incremental: a move, made or taken back, rewrites only the leaves of the squares that it
//! touches. The weights are tables that load over the link.

mod evaluator;
mod leaf;
mod pawn_king_features;
mod situations;
mod tables;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use evaluator::Evaluator;
pub(crate) use pawn_king_features::Royal;
pub use tree::AdderTree;
