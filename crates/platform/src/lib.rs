//! What cellchess asks of the operating system. It is internal, and may change in any release.

mod draft;
mod file_kind;
pub mod input;
pub mod process;
mod replacement;
pub mod termination;
mod zstd;

pub use file_kind::FileKind;
pub use replacement::{Replacement, folder_of, resolved};

/// Where this user's games, tools and builds go.
pub fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "cellchess")
}
