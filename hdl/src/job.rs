//! What a search core is asked, what it answers, and the tables that program it.

pub use cellchess_protocol::job::{
    BadReport, Features, Job, MAX_BUDGET, MAX_DEPTH, MAX_JOB_BYTES, MAX_REPORT_BYTES,
    MOVES_PER_REPORT, Report, Status, TableImage,
};
