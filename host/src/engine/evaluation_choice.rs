//! Which evaluator and which network a game is played with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellchess_evaluation::{Network, NetworkError};
use cellchess_protocol::second::network::MAX_WIDTH;
use cellchess_protocol::{Evaluator, Generation};
use cellchess_rules::Game;

use super::EngineError;
use crate::device::{Design, Purpose};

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
    /// The core of a simulation. By default it is the first, unless only the second holds the network.
    pub generation: Option<Generation>,
    /// What the device is for.
    pub purpose: Purpose,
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
        let (widest, asked) = (Evaluator::Wide(MAX_WIDTH as u16), self.asked());
        let (usual, evaluator) = match self.generation {
            None => (Evaluator::NETWORK, widest),
            Some(Generation::First) => (Evaluator::NETWORK, Evaluator::NETWORK),
            Some(Generation::Second) => (widest, widest),
        };
        let (usual, evaluator) = (asked.unwrap_or(usual), asked.unwrap_or(evaluator));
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
        if let Some(network) = Network::built_in(game, usual) {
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
        let is_wide = |it: Evaluator| matches!(it, Evaluator::Wide(_));
        let needed = self.evaluator.or(network.map(|it| it.network.evaluator()));
        let generation = self
            .generation
            .unwrap_or(match needed.is_some_and(is_wide) {
                true => Generation::Second,
                false => Generation::First,
            });
        let usual = match (generation, network) {
            (_, None) if !self.needs_network => Evaluator::Terms,
            (Generation::First, _) => Evaluator::NETWORK,
            (Generation::Second, it) => {
                it.map_or(Evaluator::WIDE, |it| it.network.wide_evaluator())
            }
        };
        Design {
            generation,
            purpose: self.purpose,
            cores,
            evaluator: self.asked().unwrap_or(usual),
            network: network.map(|it| it.network.clone()),
        }
    }

    /// The evaluator that was asked for, as the core that was asked for has it.
    fn asked(&self) -> Option<Evaluator> {
        self.evaluator
            .map(|it| match (self.generation, it.neurons()) {
                (Some(Generation::Second), neurons @ 1..) => Evaluator::Wide(neurons as u16),
                _ => it,
            })
    }

    /// Where `cellchess train` keeps the network for `game`, so that it is found again.
    pub fn trained_file(game: &Game) -> Option<PathBuf> {
        let folder = cellchess_platform::user_folders()?
            .data_dir()
            .join("networks");
        Some(folder.join(Network::file_name(game)))
    }
}
