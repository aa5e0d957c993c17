//! Reads Syzygy endgame tables.
//!
//! The crates that do so are GPL, or map each file into memory and trust its bytes. Here a table is
//! read a block at a time and every offset is checked, so a bad one is an error with its name.
//!
//! | File | Does |
//! |---|---|
//! | `tables`, `material` | finds the files, by the men that they hold |
//! | `probe` | a position's result and distance, from what the files hold and leave out |
//! | `table`, `checksum` | one file, and whether it is sound |
//! | `index` | a position's place in a file |
//! | `values` | the compressed value at that place |

mod checksum;
mod index;
mod material;
mod probe;
mod table;
mod tables;
mod values;

use std::io;
use std::path::PathBuf;

use cellchess_rules::printable;

pub use probe::{Dtz, Wdl};
pub use tables::Tables;

/// A table or a folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", printable(&path.to_string_lossy()))]
pub struct TableError {
    /// The file or the folder.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: io::Error,
}

fn damaged(sign: &str) -> io::Error {
    io::Error::other(format!("the table is damaged: {sign}"))
}
