//! What a fabric is built with.

use std::sync::Arc;

use cellchess_evaluation::Network;
use cellchess_protocol::{Evaluator, Generation};

/// The most that a device will be asked. For moves alone, the second core's RTL needs no evaluator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To list and count moves.
    Moves,
    /// Anything.
    #[default]
    Search,
}

/// What a simulation is built with. A board has what its bitstream has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Which core it has.
    pub generation: Generation,
    /// What it is for.
    pub purpose: Purpose,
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
            purpose: Purpose::Search,
            cores,
            evaluator,
            network: None,
        }
    }
}
