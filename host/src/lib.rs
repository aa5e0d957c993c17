//! A chess machine for FPGAs.

pub mod device;
pub mod engine;
pub mod uci;
