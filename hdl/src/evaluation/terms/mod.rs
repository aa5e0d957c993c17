//! The evaluation by terms: a leaf for each square, with its man's worth and its situation's bonus.
//!
//! ```text
//! request ─► surveyor ─► situations ─► leaves, a rank a cycle ─► 63 adders ─► score
//!             ▼   ▲
//!             array
//! ```
//!
//! One move changes the attacks on dozens of squares, so every leaf is found afresh.

mod leaves;
mod situations;
mod surveyor;
mod top;
mod tree;

pub(super) use top::Terms;
pub use tree::AdderTree;
