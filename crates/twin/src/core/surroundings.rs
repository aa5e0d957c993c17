//! What a core hears of the rest of the chip during a job.

use crate::shared_table::{Answer, Request};

/// The rest of the chip. Cycles count from the job's first byte.
pub trait Surroundings {
    /// A job begins.
    fn start(&mut self) {}

    /// Whether the job is to be aborted. It is asked every 256 nodes.
    fn aborts(&mut self, _cycle: u32) -> bool {
        false
    }

    /// Serves a request to the shared table, which is first on offer in `cycle`.
    fn access(&mut self, cycle: u32, request: Request) -> Answer;
}

/// Nothing: every probe misses at once.
pub struct Alone;

impl Surroundings for Alone {
    fn access(&mut self, _cycle: u32, request: Request) -> Answer {
        Answer {
            wait: request.stores.into(),
            ..Answer::default()
        }
    }
}
