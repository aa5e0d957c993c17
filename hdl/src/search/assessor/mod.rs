//! Steps 1 to 6 of a node, and 1 to 3 of quiescence: all that can settle it before its first move.
//!
//! ```text
//!            ┌─► network ───────┐
//! request ───┼─► table ─────────┼─► gatherer ─┬─► window (steps 1, 2) ─┬─► judge (4 to 6) ─► assessed
//!            ├─► repetitions ───┤             └─► static evaluation (3)┘
//!            └─► corrections ───┘
//! ```
//!
//! All four units are asked, whether or not their answers turn out to be needed. The maker has asked
//! the network already.

mod gatherer;
mod judge;
mod signals;
mod static_eval;
#[cfg(test)]
mod tests;
mod top;
mod window;

pub(super) use signals::{AssessRequest, Assessed, Outset, Verdict};
pub(super) use top::Assessor;
