//! The neural network, in the style of NNUE but with nothing to multiply.
//!
//! Each side has N accumulators, each the sum of one weight for every piece. White's score is
//!
//! ```text
//! linear + Σ sign(j) × (relu(white[j]) − relu(black[j]))
//! ```
//!
//! in centipawns, where the signs alternate and `linear` is a sum of piece-square values.

mod error;
mod file;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::ROWS;
use cellchess_protocol::job::neurons::{NeuronWeights, counts_for_its_side, row_of};
use cellchess_protocol::job::{TableImage, network_tables};
use cellchess_protocol::policy::Margins;
use cellchess_rules::{Colour, Game, Kind, Piece, Position, Square, Win};

pub use error::NetworkError;

/// A trained network, with the rules that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    game: Game,
    parameters: Parameters,
}

/// What training finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// The narrowest cores that hold it.
    pub evaluator: Evaluator,
    /// The neurons' weights.
    pub weights: NeuronWeights,
    /// By row: what the piece is worth to its owner, in centipawns. It is even.
    pub linear: Box<[i16; ROWS]>,
    /// By kind: what taking one gains on average, in centipawns. A royal has 0.
    pub material: [i16; 6],
    /// The search's margins and tempo, which suit the scale of its scores.
    pub margins: Margins,
    /// Who or what labelled its positions.
    pub teacher: String,
}

impl Network {
    /// The widest network for `game` that comes with the program and fits `evaluator`.
    pub fn built_in(game: &Game, evaluator: Evaluator) -> Option<Arc<Self>> {
        static CHESS: LazyLock<[Arc<Network>; 2]> = LazyLock::new(|| {
            let files: [&[u8]; 2] = [
                include_bytes!(env!("CHESS_NETWORK")),
                include_bytes!("../../networks/chess-32.cellnet"),
            ];
            files.map(|bytes| Network::from_bytes(bytes).expect("a test reads it").into())
        });
        let suits = |network: &&Arc<Self>| network.check(game, evaluator).is_ok();
        CHESS.iter().find(suits).cloned()
    }

    /// The narrowest cores that hold it.
    pub fn evaluator(&self) -> Evaluator {
        self.parameters.evaluator
    }

    /// Whether it can play `game` on cores with `evaluator`. A game's name and start do not matter.
    pub fn check(&self, game: &Game, evaluator: Evaluator) -> Result<(), NetworkError> {
        if rules_of(game) != rules_of(&self.game) {
            let [trained_for, asked] = [&self.game, game].map(|game| game.name().to_owned());
            return Err(NetworkError::OtherRules { trained_for, asked });
        }
        if evaluator.neurons() < self.evaluator().neurons() {
            let (network, cores) = (self.evaluator(), evaluator);
            return Err(NetworkError::OtherCores { network, cores });
        }
        Ok(())
    }

    /// The one that a training has found for `game`.
    pub fn new(game: Game, parameters: Parameters) -> Self {
        Self { game, parameters }
    }

    /// Its weights.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    pub(crate) fn material(&self, kind: Kind) -> i16 {
        self.parameters.material[usize::from(kind.number() - 1)]
    }

    pub(crate) fn tables(&self) -> TableImage {
        let linear = |piece, square| self.linear(piece, square);
        network_tables(linear, |kind| self.material(kind), self.parameters.margins)
    }

    /// Each piece's share of the score, and the leaves of the tree in cores with `evaluator`.
    ///
    /// Once it is known which neurons are active, the network is linear, so the shares are exact.
    pub(crate) fn shares_and_leaves(
        &self,
        position: &Position,
        evaluator: Evaluator,
    ) -> ([i16; 64], [i32; 64]) {
        let pieces = Square::all().filter_map(|square| Some((position.piece_at(square)?, square)));
        let pieces = Vec::from_iter(pieces);
        let (mut shares, mut leaves) = ([0; 64], [0; 64]);
        for &(piece, square) in &pieces {
            shares[square.index()] = self.linear(piece, square);
            leaves[0] += i32::from(self.linear(piece, square));
        }
        for neuron in 0..evaluator.neurons() {
            for side in Colour::ALL {
                let weight = |&(piece, square): &(Piece, Square)| {
                    let row = &self.parameters.weights.0[self.row(piece, square)];
                    i16::from(row[usize::from(piece.colour != side)][neuron])
                };
                let accumulator: i16 = pieces.iter().map(weight).sum();
                if accumulator > 0 {
                    let adds = counts_for_its_side(neuron) == (side == Colour::White);
                    let sign = if adds { 1 } else { -1 };
                    let leaf = (2 * neuron + side.index()) * 32 / evaluator.neurons();
                    leaves[leaf] += i32::from(sign * accumulator);
                    (pieces.iter()).for_each(|it| shares[it.1.index()] += sign * weight(it));
                }
            }
        }
        (shares, leaves)
    }

    /// For White.
    fn linear(&self, piece: Piece, square: Square) -> i16 {
        self.parameters.linear[self.row(piece, square)] * i16::from(piece.colour.forward())
    }

    fn row(&self, piece: Piece, square: Square) -> usize {
        row_of(piece, square, self.game.far_rank(Colour::White))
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
