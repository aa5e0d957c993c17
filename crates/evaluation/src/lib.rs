//! The host's one way to either evaluator: what to load into the cores, and what their leaves mean.
//!
//! It never scores a position for the search. Its sums made afresh are what the fabric's are
//! checked against. Programs should use the part that `cellchess` re-exports; the rest may change.

mod network;
mod scorer;
mod terms;

pub use network::{Man, Network, NetworkError, Parameters, rows, shape_for};
pub use scorer::{Breakdown, Scorer};
