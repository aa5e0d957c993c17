//! The fabric in plain, fast Rust.

pub mod core;
mod link;
mod schedule;
mod worker;

pub use link::TwinFabric;
