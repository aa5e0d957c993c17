//! The fabric in plain, fast Rust. It gives the RTL's move, score, nodes and cycles for every job.
//!
//! Programs should use `cellchess_sim::twin`. This crate stands alone so that an experiment in
//! search rebuilds little, and it may change in any release.

mod core;
mod link;
mod schedule;
mod shared_table;
mod threads;
mod worker;

pub use self::core::{Profile, TwinCore};
pub use link::TwinLink;
pub use shared_table::SharedTable;
