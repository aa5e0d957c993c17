//! The cellchess fabric in rust-hdl.

mod alarm;
pub mod array;
pub mod board;
pub mod evaluation;
mod fabric;
pub mod job;
pub mod link;
mod parts;
#[cfg(test)]
mod proofs;
mod sdram;
pub mod search;
pub mod simulated;
#[cfg(test)]
mod testing;

pub use cellchess_protocol::{Size, Tables};
pub use fabric::Fabric;
