//! The neural networks, in the style of NNUE.

mod error;
mod file;
mod migration;
mod parameters;
#[cfg(test)]
mod tests;
mod version_1;

use std::sync::{Arc, LazyLock};

use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Kind, Win};

pub use error::NetworkError;
pub(crate) use parameters::men_of;
pub use parameters::{Man, Parameters, rows, shape_for};

/// A trained network, with the rules that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    game: Game,
    parameters: Parameters,
    is_migrated: bool,
}

impl Network {
    /// The widest network for `game` that comes with the program and fits `evaluator`.
    pub fn built_in(game: &Game, evaluator: Evaluator) -> Option<Arc<Self>> {
        static CHESS: LazyLock<[Arc<Network>; 3]> = LazyLock::new(|| {
            let files: [&[u8]; 3] = [
                include_bytes!(env!("CHESS_NETWORK")),
                include_bytes!("../../networks/chess-64.cellnet"),
                include_bytes!("../../networks/chess-32.cellnet"),
            ];
            files.map(|it| Network::from_bytes(it).expect("a test reads it").into())
        });
        let suits = |network: &&Arc<Self>| network.check(game, evaluator).is_ok();
        CHESS.iter().find(suits).cloned()
    }

    /// The one that a training has found for `game`.
    pub fn trained(game: Game, parameters: Parameters) -> Self {
        Self {
            game,
            parameters,
            is_migrated: false,
        }
    }

    /// Its weights, and what else training found.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// Whether it was converted from a file of version 1. Its neurons then come in pairs, which no
    /// training can build on.
    pub fn is_migrated(&self) -> bool {
        self.is_migrated
    }

    /// The narrowest evaluator that holds it.
    pub fn evaluator(&self) -> Evaluator {
        Evaluator::Network(self.parameters.weights.shape.width as u16)
    }

    /// Whether it can play `game` on cores with `evaluator`. A game's name and start do not matter.
    pub fn check(&self, game: &Game, evaluator: Evaluator) -> Result<(), NetworkError> {
        if rules_of(game) != rules_of(&self.game) {
            let [trained_for, asked] = [&self.game, game].map(|game| game.name().to_owned());
            return Err(NetworkError::OtherRules { trained_for, asked });
        }
        let (network, cores) = (self.evaluator(), evaluator);
        if cores.neurons() < network.neurons() {
            return Err(NetworkError::OtherCores { network, cores });
        }
        Ok(())
    }
}

/// All that a network depends on in `game`, as bytes. The names of stored files rest on them.
fn rules_of(game: &Game) -> Vec<u8> {
    let win =
        [Win::Checkmate, Win::Crown, Win::FarRank, Win::CaptureAll].map(|it| game.win() == it);
    let flags = [
        game.sandwich(),
        game.has_special_moves(),
        game.has_buildings(),
    ];
    let mut bytes = Vec::from_iter(win.into_iter().chain(flags).map(u8::from));
    bytes.extend(game.squares().to_le_bytes());
    bytes.push(game.size());
    for piece in (1..=6).filter_map(Kind::new).map(|kind| game.piece(kind)) {
        bytes.extend(
            [piece.moves(), piece.captures()]
                .map(|it| it.bits().to_le_bytes())
                .as_flattened(),
        );
        let promotes = piece
            .promotes()
            .iter()
            .fold(0, |set, kind| set | 1 << kind.number());
        bytes.extend([u8::from(piece.pawn()), u8::from(piece.royal()), promotes]);
    }
    bytes
}
