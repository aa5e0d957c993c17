//! What the link needs of a core of either generation, and what a core hears of the rest of the chip.

use cellchess_protocol::timing::Time;

use crate::shared_table::{Answer, Request, SharedTable};

/// The stack that is ample for the deepest search.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Runs one job at a time.
pub(crate) trait Core: Send + Sync {
    /// Takes one word, as the link gives it.
    fn write_table(&mut self, address: u16, word: u16);

    /// Gives the job's report and its cycles. It aborts the job at the cycle `deadline`.
    fn run_in(
        &mut self,
        surroundings: &mut dyn Surroundings,
        job: &[u8],
        deadline: Time,
    ) -> (Vec<u8>, Time);
}

/// The rest of the chip. Cycles count from the job's first byte.
pub trait Surroundings {
    /// A job begins.
    fn start(&mut self) {}

    /// Whether the job is to be aborted. It is asked every few nodes.
    fn aborts(&mut self, _cycle: Time) -> bool {
        false
    }

    /// Serves a first core's request to the shared table, which is first on offer in `cycle`.
    fn access(&mut self, cycle: u32, request: Request) -> Answer;
}

/// Nothing: every probe misses at once.
pub(crate) struct Alone;

impl Surroundings for Alone {
    fn access(&mut self, _cycle: u32, request: Request) -> Answer {
        Answer {
            wait: request.stores.into(),
            ..Answer::default()
        }
    }
}

impl Surroundings for SharedTable {
    fn start(&mut self) {
        self.restart();
    }

    fn access(&mut self, cycle: u32, request: Request) -> Answer {
        self.serve(cycle.into(), request)
    }
}
