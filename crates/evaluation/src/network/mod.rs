//! The neural networks, in the style of NNUE: `narrow` is the first core's, and `wide` the second's.

mod error;
mod file;
mod migration;
mod narrow;
#[cfg(test)]
mod tests;
mod wide;

use std::sync::{Arc, LazyLock, OnceLock};

use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Kind, Win};

pub use error::NetworkError;
pub use narrow::Parameters;
pub(crate) use wide::men_of;
pub use wide::{Man, Wide, rows, shape_for};

/// A trained network, with the rules that it belongs to.
#[derive(Clone, Debug)]
pub struct Network {
    game: Game,
    /// Only one of version 1 has these.
    parameters: Option<Parameters>,
    /// For that one, it is made when first needed.
    wide: OnceLock<Wide>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, &self.parameters) == (&other.game, &other.parameters)
            && (self.parameters.is_some() || self.wide() == other.wide())
    }
}

impl Eq for Network {}

impl Network {
    /// The widest network for `game` that comes with the program and fits `evaluator`.
    pub fn built_in(game: &Game, evaluator: Evaluator) -> Option<Arc<Self>> {
        type Files = LazyLock<[Arc<Network>; 2]>;
        fn read(bytes: &[u8]) -> Arc<Network> {
            Network::from_bytes(bytes).expect("a test reads it").into()
        }
        static FIRST: Files = LazyLock::new(|| {
            [
                read(include_bytes!(env!("CHESS_NETWORK_1"))),
                read(include_bytes!("../../networks/first-core/chess-32.cellnet")),
            ]
        });
        static SECOND: Files = LazyLock::new(|| {
            [
                read(include_bytes!(env!("CHESS_NETWORK_2"))),
                read(include_bytes!("../../networks/chess-64.cellnet")),
            ]
        });
        let files = if matches!(evaluator, Evaluator::Wide(_)) {
            &SECOND
        } else {
            &FIRST
        };
        files
            .iter()
            .find(|it| it.check(game, evaluator).is_ok())
            .cloned()
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The narrowest cores that hold it as it is.
    pub fn evaluator(&self) -> Evaluator {
        match &self.parameters {
            Some(parameters) => parameters.evaluator,
            None => self.wide_evaluator(),
        }
    }

    /// The narrowest second core that holds it.
    pub fn wide_evaluator(&self) -> Evaluator {
        let width = match &self.parameters {
            Some(_) => migration::WIDTH,
            None => self.wide().weights.shape.width,
        };
        Evaluator::Wide(width as u16)
    }

    /// Whether it can play `game` on cores with `evaluator`. A game's name and start do not matter.
    pub fn check(&self, game: &Game, evaluator: Evaluator) -> Result<(), NetworkError> {
        if rules_of(game) != rules_of(&self.game) {
            let [trained_for, asked] = [&self.game, game].map(|game| game.name().to_owned());
            return Err(NetworkError::OtherRules { trained_for, asked });
        }
        let is_wide = matches!(evaluator, Evaluator::Wide(_));
        let network = if is_wide {
            self.wide_evaluator()
        } else {
            self.evaluator()
        };
        if evaluator.neurons() < network.neurons() || !is_wide && self.parameters.is_none() {
            let cores = evaluator;
            return Err(NetworkError::OtherCores { network, cores });
        }
        Ok(())
    }

    /// One of version 1.
    pub fn new(game: Game, parameters: Parameters) -> Self {
        Self {
            game,
            parameters: Some(parameters),
            wide: OnceLock::new(),
        }
    }

    /// The one that a training has found for `game`.
    pub fn trained(game: Game, wide: Wide) -> Self {
        Self {
            game,
            parameters: None,
            wide: wide.into(),
        }
    }

    /// As the first core holds it, if that can.
    pub fn parameters(&self) -> Option<&Parameters> {
        self.parameters.as_ref()
    }

    /// As the second core holds it.
    pub fn wide(&self) -> &Wide {
        let old = || {
            self.parameters
                .as_ref()
                .expect("a network has one form or the other")
        };
        self.wide
            .get_or_init(|| migration::widened(&self.game, old()))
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
