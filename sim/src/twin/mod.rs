//! The fabric in plain, fast Rust.

#[doc(hidden)]
pub mod core;
mod link;
mod schedule;
mod worker;

pub use link::TwinFabric;
