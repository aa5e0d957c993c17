//! From a board's sources to a bitstream, and from there onto the board. Start at [`Build`].
//!
//! This crate is internal. It serves `cellchess build` and `cellchess flash`, and may change in
//! any release.

mod bitstream;
mod ecp5;
mod fingerprint;
mod folder;
pub mod install;
mod ise;
pub mod loader;
mod logged;
mod progress;
mod tool;
mod tuning;
mod yowasp;

pub use bitstream::Build;
pub use ecp5::{OPEN_TOOLS, check_bitstream};
pub use ise::XTCLSH;
pub use progress::Progress;
pub use tool::Tool;
pub use tuning::{Figures, Tuning};
