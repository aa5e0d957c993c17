//! Between the link's bytes and the control. The link sees each search as a core of its own.

mod header;
mod loader;
mod reporter;
mod roster;

pub(super) use loader::Loader;
pub(super) use reporter::Reporter;
pub(super) use roster::Roster;
