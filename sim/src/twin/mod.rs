//! The fabric in plain, fast Rust.

pub mod core;
