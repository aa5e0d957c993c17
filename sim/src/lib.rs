//! Runs the cellchess fabric as a stream of bytes, and any block on a test [`bench`](mod@bench).

pub mod bench;
mod circuit;
mod error;
mod fabric;
pub mod probe;
mod rtl;
pub mod twin;
pub mod verilator;

pub use error::SimError;
pub use fabric::{Activity, SimulatedFabric};
pub use rtl::RtlFabric;
