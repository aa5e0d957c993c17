//! The cellchess fabric in rust-hdl.

pub mod job;
