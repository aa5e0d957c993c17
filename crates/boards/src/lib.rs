//! The boards that the fabric runs on. Each is a TOML file, the built-in ones too.
//!
//! This crate is internal, and may change in any release. The files' format will not.
//!
//! ```
//! use cellchess_boards::Board;
//!
//! let board = Board::named("icepi-zero").unwrap();
//! let sources = board.sources(board.builds[0].fabric)?;
//! assert!(sources.verilog.contains("EHXPLLL"));
//! # Ok::<(), cellchess_hdl::board::ConfigurationError>(())
//! ```

mod board;
mod built_in;
mod ecp5;
mod file;
mod part;

pub use board::{Board, Family, KnownBuild};
pub use built_in::BUILT_IN;
pub use cellchess_hdl::board::Configuration;
pub use ecp5::{Ecp5, Loading, Pin};
pub use file::BoardFileError;
pub use part::{IdCode, Part};
