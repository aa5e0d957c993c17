//! A chess machine for FPGAs.
