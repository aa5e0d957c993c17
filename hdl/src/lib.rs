//! The cellchess fabric in rust-hdl.

pub mod array;
pub mod board;
pub mod job;
pub mod link;
pub mod search;
