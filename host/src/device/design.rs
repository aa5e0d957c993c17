//! What a fabric is built with.

use std::sync::Arc;

use cellchess_evaluation::Network;
use cellchess_protocol::Evaluator;

/// What a simulation is built with. A board has what its bitstream has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its searches, each of which runs one job at a time. The RTL has 8 at most.
    pub cores: usize,
    /// What they evaluate by.
    pub evaluator: Evaluator,
    /// The network that they will be given. The slowest simulator then powers up with it.
    pub network: Option<Arc<Network>>,
}

impl Design {
    /// So many cores with this evaluator.
    pub fn new(cores: usize, evaluator: Evaluator) -> Self {
        Self {
            cores,
            evaluator,
            network: None,
        }
    }
}
