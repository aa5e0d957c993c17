//! The cellchess fabric in rust-hdl.

pub mod array;
#[doc(hidden)]
pub mod board;
pub mod evaluation;
mod fabric;
pub mod job;
pub mod link;
mod parts;
pub mod search;

pub use fabric::Fabric;
