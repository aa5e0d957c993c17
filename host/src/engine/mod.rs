//! The host's half of the machine: it runs the top of each tree and hands subtrees to the fabric.
//!
//! The host has no evaluation. Every score other than a mate, a draw by rule or an endgame table's
//! is a core's, to which the host adds only the worth of ore and buildings in the game that has them.

mod activity;
mod analysis;
mod beam;
mod bench;
mod book;
mod buildings;
mod clock;
mod cost;
mod evaluation_choice;
mod fabric;
mod first_depth;
mod inspect;
mod level;
mod limits;
mod mate;
mod perft;
mod player;
mod rated;
mod rating;
mod search;
mod serial_search;
mod tablebases;
#[cfg(test)]
mod tests;
mod time_manager;
mod timeline;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellchess_evaluation::Scorer;
pub use cellchess_protocol::Policy;
use cellchess_protocol::job::{self, Features, TableImage};
use cellchess_rules::{Game, Position, printable};

use crate::device::{Design, Device, DeviceChoice, DeviceError, SpotChecks};
pub(crate) use activity::Watch;
pub use analysis::{Analysis, Line, Source};
pub use bench::{BENCH_DEPTH, BENCH_POSITIONS, bench_positions};
pub use book::Book;
pub use cellchess_evaluation::{Network, NetworkError};
pub(crate) use clock::Clock;
pub use cost::Cost;
pub use evaluation_choice::{ChosenNetwork, EvaluationChoice};
use fabric::Fabric;
pub use inspect::Evaluation;
pub use level::{Level, UnknownLevel};
pub use limits::Limits;
pub use mate::{MAX_MATE_MOVES, Mate};
pub use perft::Perft;
pub use player::Strength;
pub use rating::Elo;
pub use tablebases::Tablebases;

/// The greatest depth of a perft or a search, in plies.
pub const MAX_DEPTH: u8 = job::MAX_DEPTH;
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
    /// A network's file cannot be used.
    #[error("cannot use {}: {cause}", file.display())]
    #[non_exhaustive]
    Network {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        cause: NetworkError,
    },
    /// A book or an endgame table cannot be used.
    #[error("cannot use {}: {cause}", printable(&path.to_string_lossy()))]
    #[non_exhaustive]
    File {
        /// The file or its folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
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

    fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File {
            path: path.into(),
            cause: cause.to_string(),
        }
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
    features: Features,
    policy: Policy,
    loaded_rules: Option<TableImage>,
    network: Option<ChosenNetwork>,
    spot_checks: SpotChecks,
    book: Option<Arc<Book>>,
    tablebases: Option<Arc<Tablebases>>,
}

impl Engine {
    /// An engine whose subtrees are searched by `device`.
    pub fn new(device: Device) -> Self {
        Self {
            fabric: Fabric::new(device),
            features: Features::ALL,
            policy: Policy::DEFAULT,
            loaded_rules: None,
            network: None,
            book: None,
            tablebases: None,
            spot_checks: SpotChecks::default(),
        }
    }

    /// Opens `device` to play `game` as `choice` says. A simulation gets so many `cores`.
    pub fn open(
        device: &DeviceChoice,
        cores: usize,
        choice: &EvaluationChoice,
        game: &Game,
    ) -> Result<Self, EngineError> {
        let mut network = choice.network(game)?;
        let device = Device::open_with(device, &choice.design(cores, network.as_ref()))?;
        if network
            .as_ref()
            .is_none_or(|it| it.network.check(game, device.evaluator()).is_err())
        {
            // A board has the evaluator of its bitstream, whatever was asked for.
            let (evaluator, file) = (Some(device.evaluator()), choice.file.clone());
            network = EvaluationChoice {
                evaluator,
                file,
                ..choice.clone()
            }
            .network(game)?;
        }
        Ok(Self {
            network,
            ..Self::new(device)
        })
    }

    /// The same engine on the twin, if this one's device is too slow to judge moves.
    pub fn reviewer(&self) -> Result<Option<Self>, EngineError> {
        if !self.device().is_slow() {
            return Ok(None);
        }
        let design = Design::new(1, self.device().evaluator());
        Ok(Some(Self {
            network: self.network.clone(),
            tablebases: self.tablebases.clone(),
            ..Self::new(Device::open_with(&DeviceChoice::Twin, &design)?)
        }))
    }

    /// The network that it was opened with. Without one, chess has the built-in network if the
    /// cores can hold it.
    pub fn network(&self) -> Option<&ChosenNetwork> {
        self.network.as_ref()
    }

    /// The network that plays `game`, if any does.
    pub fn network_for(&self, game: &Game) -> Option<Arc<Network>> {
        let evaluator = self.device().evaluator();
        let chosen = self.network.as_ref().map(|it| it.network.clone());
        let chosen = chosen.filter(|network| network.check(game, evaluator).is_ok());
        chosen.or_else(|| Network::built_in(game, evaluator))
    }

    /// Names what its scores rest on, apart from the limits: the evaluator, any network's file, and
    /// any endgame tables.
    pub fn judge(&self) -> String {
        let file = self.network.as_ref().and_then(|it| it.file.as_ref());
        format!(
            "{} neurons, tables of {} men, {}",
            self.device().evaluator().neurons(),
            self.tablebases.as_ref().map_or(0, |it| it.most_men()),
            file.map_or("built in".into(), |it| it.to_string_lossy()),
        )
    }

    /// The device that runs the fabric.
    pub fn device(&self) -> &Device {
        &self.fabric.device
    }

    /// Gives the device back.
    pub fn into_device(self) -> Device {
        self.fabric.device
    }

    /// Forgets all that earlier searches learned.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        Ok(self.fabric.device.forget()?)
    }

    /// Sizes the transposition table, where there is an SDRAM. A change of size empties it.
    pub(crate) fn set_hash_megabytes(&mut self, megabytes: usize) {
        self.fabric.device.set_hash_megabytes(megabytes);
    }

    /// Chooses the endgame tables that a search looks in.
    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) {
        self.tablebases = tablebases;
    }

    /// Has a search use so many of the device's cores at most.
    pub(crate) fn cap_cores(&mut self, most: usize) {
        self.fabric.cores_in_use = most.clamp(1, self.device().cores());
    }

    /// Chooses the refinements that the cores use in a search.
    pub(crate) fn set_features(&mut self, features: Features) {
        self.features = features;
    }

    /// Chooses the numbers that shape a search.
    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    /// The share of a search's projected time in which a core has a job.
    pub fn busy_share(&self, cost: &Cost) -> f64 {
        let a_millisecond =
            self.device().timing().millisecond() as f64 * self.device().cores() as f64;
        cost.cycles as f64 / (a_millisecond * cost.board_ms()).max(1.0)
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

    /// Loads the rules, and the weights for `position` and those that follow from it.
    fn load_evaluation(&mut self, position: &Position) -> Result<(), EngineError> {
        self.load_rules(position)?;
        let network = self.network_for(position.game());
        let scorer = Scorer::new(self.device().evaluator(), network.as_deref(), position);
        Ok(self.fabric.device.load_search(&scorer, &self.policy)?)
    }

    /// Compares a core of a board with the twin, if that is due. The evaluation must be loaded.
    fn spot_check(&mut self, position: &Position) -> Result<(), EngineError> {
        if self.spot_checks.is_due(self.device()) {
            let network = self.network_for(position.game());
            let device = &mut self.fabric.device;
            let scorer = Scorer::new(device.evaluator(), network.as_deref(), position);
            (self.spot_checks).check(device, position, &scorer, &self.policy)?;
        }
        Ok(())
    }
}
