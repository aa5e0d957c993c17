//! The fabric in plain, fast Rust.
//!
//! `first` gives the RTL's move, score, nodes and cycles for every job. `second` is the core that is to
//! replace it, and has no RTL yet. The rest is the link in front of either.
//!
//! Programs should use `cellchess_sim::twin`. This crate stands alone so that an experiment in
//! search rebuilds little, and it may change in any release.

mod core;
mod first;
mod link;
mod schedule;
mod second;
mod shared_table;
mod situations;
mod threads;
mod worker;

pub use first::{Profile, TwinCore};
pub use link::TwinLink;
pub use second::Searcher;
pub use shared_table::SharedTable;
