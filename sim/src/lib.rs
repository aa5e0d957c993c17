//! Runs the cellchess fabric as a stream of bytes.

pub mod twin;
