//! The host's half of the machine: it runs the top of each tree and hands subtrees to the fabric.
//!
//! The host has no evaluation. Every score other than a mate or a draw by rule is a core's, to which
//! the host adds only the worth of ore and buildings in the game that has them.

mod analysis;
mod beam;
mod bench;
mod buildings;
mod clock;
mod cost;
mod fabric;
mod inspect;
mod level;
mod limits;
mod mate;
mod perft;
mod search;
mod serial_search;
#[cfg(test)]
mod tests;
mod time_manager;
mod timeline;

use cellchess_protocol::job::{self, Features, TableImage};
use cellchess_rules::Position;

use crate::device::{Device, DeviceError};
pub use analysis::{Analysis, Line};
#[doc(hidden)]
pub use bench::{BENCH_DEPTH, BENCH_POSITIONS};
pub(crate) use clock::Clock;
pub use cost::Cost;
use fabric::Fabric;
pub use inspect::Evaluation;
pub use level::{Level, UnknownLevel};
pub use limits::Limits;
pub use mate::{MAX_MATE_MOVES, Mate};
pub use perft::Perft;
use search::Memory;

/// The greatest depth of a search or a perft, in plies.
pub const MAX_DEPTH: u8 = job::MAX_DEPTH;
pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 8;
/// The fifty-move rule, in plies.
const FIFTY_MOVES: u16 = 100;

/// Why the engine has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The device failed.
    #[error(transparent)]
    Device(#[from] DeviceError),
    /// The depth asked for is more than the fabric can search.
    #[error("a depth of {asked} is over the limit of {limit}")]
    #[non_exhaustive]
    TooDeep {
        /// The depth that was asked for.
        asked: u8,
        /// The greatest that is allowed.
        limit: u8,
    },
    /// The fabric's answer cannot be right.
    #[error("the fabric gave an impossible answer for {fen}; run `cellchess selftest`")]
    #[non_exhaustive]
    ImpossibleAnswer {
        /// The position of the job.
        fen: String,
    },
    /// The answer could not be written, for a cause other than that its reader had gone.
    #[error("cannot write the engine's output")]
    Output(#[source] std::io::Error),
}

impl EngineError {
    fn impossible(position: &Position) -> Self {
        let fen = position.fen();
        Self::ImpossibleAnswer { fen }
    }

    fn check_depth(asked: u8, limit: u8) -> Result<(), Self> {
        if asked > limit {
            return Err(Self::TooDeep { asked, limit });
        }
        Ok(())
    }
}

/// A chess engine on one device.
pub struct Engine {
    fabric: Fabric,
    memory: Memory,
    features: Features,
    loaded_rules: Option<TableImage>,
}

impl Engine {
    /// An engine whose subtrees are searched by `device`.
    pub fn new(device: Device) -> Self {
        Self {
            fabric: Fabric::new(device),
            memory: Memory::new(DEFAULT_HASH_MEGABYTES),
            features: Features::ALL,
            loaded_rules: None,
        }
    }

    /// The device that runs the fabric.
    pub fn device(&self) -> &Device {
        &self.fabric.device
    }

    /// Forgets all that earlier searches learned, on the host and in the cores.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.memory.clear();
        Ok(self.fabric.device.forget()?)
    }

    /// Sizes the host's transposition table. A change of size empties it.
    pub(crate) fn set_hash_megabytes(&mut self, megabytes: usize) {
        if megabytes != self.memory.megabytes {
            self.memory = Memory::new(megabytes);
        }
    }

    /// Chooses the refinements that the cores use in a search.
    pub(crate) fn set_features(&mut self, features: Features) {
        self.features = features;
    }

    fn load_rules(&mut self, position: &Position) -> Result<(), EngineError> {
        let rules = TableImage::rules(position.game());
        if self.loaded_rules.as_ref() != Some(&rules) {
            // Keys do not say which game a position belongs to.
            if self.loaded_rules.take().is_some() {
                self.new_game()?;
            }
            self.fabric.device.load(&rules)?;
            self.loaded_rules = Some(rules);
        }
        Ok(())
    }

    /// Loads the rules, and the weights for the phase of `position`.
    fn load_evaluation(&mut self, position: &Position) -> Result<(), EngineError> {
        self.load_rules(position)?;
        let weights = TableImage::weights(&position.blend());
        Ok(self.fabric.device.load(&weights)?)
    }
}
