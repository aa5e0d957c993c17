//! What a fabric is built with.

use std::sync::Arc;

use cellchess_evaluation::Network;
use cellchess_protocol::{Evaluator, Generation};

/// What a simulation is built with. A board has what its bitstream has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Which core it has. Only the twin can have the second.
    pub generation: Generation,
    /// Its search cores, which in the second generation are the searches of one.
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
            generation: match evaluator {
                Evaluator::Wide(_) => Generation::Second,
                _ => Generation::First,
            },
            cores,
            evaluator,
            network: None,
        }
    }
}
