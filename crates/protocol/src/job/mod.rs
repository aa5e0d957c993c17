//! What a search core is asked, what it answers, and the tables that program it.
//!
//! The link carries all three as plain bytes. Hardware, twin and host take their layout from here.

mod features;
pub mod key;
pub mod layout;
mod report;
mod request;
mod tables;

pub use features::Features;
pub use layout::{MAX_BUDGET, MAX_DEPTH, MAX_JOB_BYTES, MAX_REPORT_BYTES, MOVES_PER_REPORT};
pub use report::{BadReport, Report, Status};
pub use request::Job;
pub use tables::{TableImage, by_compass};
