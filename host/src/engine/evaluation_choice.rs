//! Which evaluator and which network a game is played with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellchess_evaluation::{Network, NetworkError};
use cellchess_protocol::Evaluator;
use cellchess_protocol::network::MAX_WIDTH;
use cellchess_rules::Game;

use super::EngineError;
use crate::device::Design;

/// What a user asks of the evaluation. By default, a game that has a network is played with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EvaluationChoice {
    /// What the cores of a simulation are built with.
    pub evaluator: Option<Evaluator>,
    /// Whether they must have a network, of whatever width suits it.
    pub needs_network: bool,
    /// A network in place of the game's own.
    pub file: Option<PathBuf>,
}

/// A network, and the file that it is from, unless it is built in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChosenNetwork {
    /// The network.
    pub network: Arc<Network>,
    /// Its file.
    pub file: Option<PathBuf>,
}

impl EvaluationChoice {
    /// The network for `game`: the file's, or else the built-in one, or else one trained for it.
    pub fn network(&self, game: &Game) -> Result<Option<ChosenNetwork>, EngineError> {
        let evaluator = (self.evaluator).unwrap_or(Evaluator::Network(MAX_WIDTH as u16));
        let read = |file: &Path| -> Result<_, NetworkError> {
            let (network, file) = (Arc::new(Network::read(file)?), Some(file.to_owned()));
            network
                .check(game, evaluator)
                .map(|()| ChosenNetwork { network, file })
        };
        let refused = |file: &Path, cause| EngineError::Network {
            file: file.to_owned(),
            cause,
        };
        if let Some(file) = &self.file {
            return read(file).map(Some).map_err(|cause| refused(file, cause));
        }
        if let Some(network) = Network::built_in(game, evaluator) {
            return Ok(Some(ChosenNetwork {
                network,
                file: None,
            }));
        }
        let trained =
            Self::trained_file(game).filter(|file| evaluator != Evaluator::Terms && file.exists());
        match trained.map(|file| (read(&file), file)) {
            None | Some((Err(NetworkError::OtherCores { .. }), _)) => Ok(None),
            Some((read, file)) => read.map(Some).map_err(|cause| refused(&file, cause)),
        }
    }

    /// A simulation with so many `cores` that suits this choice and the `network` that it gave.
    pub fn design(&self, cores: usize, network: Option<&ChosenNetwork>) -> Design {
        let usual = match network {
            Some(it) => it.network.evaluator(),
            None if self.needs_network => Evaluator::NETWORK,
            None => Evaluator::Terms,
        };
        Design {
            cores,
            evaluator: self.evaluator.unwrap_or(usual),
            network: network.map(|it| it.network.clone()),
        }
    }

    /// Where `cellchess train` keeps the network for `game`, so that it is found again.
    pub fn trained_file(game: &Game) -> Option<PathBuf> {
        let folder = cellchess_platform::user_folders()?
            .data_dir()
            .join("networks");
        Some(folder.join(Network::file_name(game)))
    }
}
