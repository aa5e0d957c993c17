//! A chess machine for FPGAs.

pub mod device;
