//! A core's side of the link: a job in, a report out.

mod header;
mod loader;
mod reporter;
mod tally;

pub(super) use header::JobHeader;
pub(super) use loader::{Earlier, Loader, MarkedRank};
pub(super) use reporter::Reporter;
pub(super) use tally::Tally;
