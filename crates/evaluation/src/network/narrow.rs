//! The first core's network, which is version 1 of the file.

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::ROWS;
use cellchess_protocol::job::neurons::{NeuronWeights, counts_for_its_side, row_of};
use cellchess_protocol::job::{TableImage, network_tables};
use cellchess_protocol::policy::Margins;
use cellchess_rules::{Colour, Game, Kind, Piece, Position, Square};

/// A network of version 1, as the first core holds it.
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

impl Parameters {
    pub(crate) fn tables(&self, game: &Game) -> TableImage {
        let material = |kind: Kind| self.material[usize::from(kind.number() - 1)];
        network_tables(
            |piece, square| self.linear(game, piece, square),
            material,
            self.margins,
        )
    }

    /// Each piece's share of the score, and the leaves of the tree in cores with `evaluator`.
    ///
    /// Once it is known which neurons are active, the network is linear, so the shares are exact.
    pub(crate) fn shares_and_leaves(
        &self,
        position: &Position,
        evaluator: Evaluator,
    ) -> ([i16; 64], [i32; 64]) {
        let game = position.game();
        let pieces = Square::all().filter_map(|square| Some((position.piece_at(square)?, square)));
        let pieces = Vec::from_iter(pieces);
        let (mut shares, mut leaves) = ([0; 64], [0; 64]);
        for &(piece, square) in &pieces {
            shares[square.index()] = self.linear(game, piece, square);
            leaves[0] += i32::from(self.linear(game, piece, square));
        }
        for neuron in 0..evaluator.neurons() {
            for side in Colour::ALL {
                let weight = |&(piece, square): &(Piece, Square)| {
                    let row = &self.weights.0[row(game, piece, square)];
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
    fn linear(&self, game: &Game, piece: Piece, square: Square) -> i16 {
        self.linear[row(game, piece, square)] * i16::from(piece.colour.forward())
    }
}

fn row(game: &Game, piece: Piece, square: Square) -> usize {
    row_of(piece, square, game.far_rank(Colour::White))
}
