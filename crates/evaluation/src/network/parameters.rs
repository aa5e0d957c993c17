//! A network's score, computed afresh.

use cellchess_protocol::job::layout::{KING, piece_code};
use cellchess_protocol::network::{
    OUTPUT_SHIFT, Shape, Weights, activation, leaf, leaves_for_white,
};
use cellchess_rules::{Colour, Game, Position, Square};

/// What training finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// All that the core holds.
    pub weights: Weights,
    /// By kind: what taking one gains, in centipawns. A royal has 0.
    pub material: [i16; 6],
    /// Who or what labelled its positions.
    pub teacher: String,
}

/// A man's [code](piece_code) and square.
pub type Man = (u8, u8);

/// The shape that suits `game`.
pub fn shape_for(game: &Game, width: usize) -> Shape {
    let last = game.size() - 1;
    let is_kept = |turn: &dyn Fn(Square) -> Square| {
        Square::each(game.holes()).all(|hole| game.holes() & turn(hole).bit() != 0)
    };
    let has_royal = game.kinds().any(|kind| game.piece(kind).royal());
    let men = Position::start(&game.clone().into())
        .occupied()
        .count_ones();
    Shape {
        width,
        size: game.size(),
        mirrors: has_royal && is_kept(&|it| Square::new(last - it.file(), it.rank())),
        turns: !is_kept(&|it| Square::new(it.file(), last - it.rank()))
            && is_kept(&|it| Square::new(last - it.file(), last - it.rank())),
        men_a_bucket: men.div_ceil(8).max(1) as u8,
    }
}

/// The row of each man, as `side` sees it.
#[inline]
pub fn rows(shape: &Shape, men: &[Man], side: usize) -> impl Iterator<Item = usize> {
    let royal = men.iter().find(|it| it.0 == KING + 8 * side as u8);
    let view = shape.view(side, royal.map_or(0, |it| 1 << it.1));
    men.iter()
        .map(move |&(code, square)| view.row(code, square))
}

pub(crate) fn men_of(position: &Position) -> Vec<Man> {
    let man = |it: Square| (piece_code(position.piece_at(it)), it.index() as u8);
    Square::each(position.occupied()).map(man).collect()
}

impl Parameters {
    /// The score for White.
    pub fn score(&self, men: &[Man], mover: Colour) -> i32 {
        let width = self.weights.shape.width;
        self.shares_and_leaves(men, mover, width).1.iter().sum()
    }

    /// Each man's share of the score, by square, and the leaves of the tree in a fabric of this
    /// `width`. Both are for White.
    ///
    /// What a neuron has gained over its bias is shared out as the men's weights are. The rest
    /// belongs to the turn, and goes to the mover's royal or else its last man.
    pub(crate) fn shares_and_leaves(
        &self,
        men: &[Man],
        mover: Colour,
        width: usize,
    ) -> ([i16; 64], [i32; 64]) {
        let (weights, shape) = (&self.weights, &self.weights.shape);
        let bucket = shape.bucket(men.len() as u32);
        let (mut shares, mut leaves) = ([0.0; 64], [0; 64]);
        leaves[0] = weights.output_biases[bucket];
        for (view, sign) in [1, -1].into_iter().enumerate() {
            let rows = Vec::from_iter(rows(shape, men, mover.index() ^ view));
            for (&row, man) in rows.iter().zip(men) {
                let linear = (sign * i32::from(weights.linear[row])) << (OUTPUT_SHIFT - 1);
                leaves[0] += linear;
                shares[usize::from(man.1)] += f64::from(linear);
            }
            for (neuron, &output) in weights.outputs(bucket, view).iter().enumerate() {
                let weight = |&row: &usize| i16::from(weights.row(row)[neuron]);
                let (bias, sum) = (weights.biases[neuron], rows.iter().map(weight).sum::<i16>());
                let product = |sum| i32::from(activation(sum)) * i32::from(output);
                leaves[leaf(view, neuron, width)] += product(bias + sum);
                let slope = f64::from(product(bias + sum) - product(bias)) / f64::from(sum);
                for (row, man) in rows.iter().zip(men).filter(|_| sum != 0) {
                    shares[usize::from(man.1)] += slope * f64::from(weight(row));
                }
            }
        }
        let leaves = leaves_for_white(leaves, mover == Colour::Black);
        let scale = f64::from(mover.forward()) / f64::from(1 << OUTPUT_SHIFT);
        let mut shares = shares.map(|share| (scale * share).round() as i16);
        let rest = leaves.iter().sum::<i32>() - shares.map(i32::from).iter().sum::<i32>();
        let own = men
            .iter()
            .filter(|it| usize::from(it.0 / 8) == mover.index());
        let bearer = usize::from(own.max().map_or(0, |it| it.1));
        shares[bearer] = shares[bearer].saturating_add(rest as i16);
        (shares, leaves)
    }
}
