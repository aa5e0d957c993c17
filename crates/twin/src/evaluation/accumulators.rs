//! The network's one live pair of accumulators.
//!
//! They have no stack. They stay at the board that was last scored, and catch up with the next by
//! the squares in which the two differ.

use cellchess_protocol::network::{
    LANES, MAX_WIDTH, OUTPUT_SHIFT, View, Weights, activation, leaf, leaves_for_white,
};
use multiversion::multiversion;

use crate::array::{Array, Board, squares};
use crate::events::{Event, Events};

/// A 64-byte line holds the lanes of one beat.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums([i16; MAX_WIDTH]);

pub struct Accumulators<'a> {
    weights: &'a Weights,
    board: Board,
    /// All three are by side. A side has no view until the first board.
    views: [Option<View>; 2],
    sums: [Sums; 2],
    linear: [i32; 2],
    /// The rows to take away, and those to add.
    changes: [Vec<&'a [i8]>; 2],
}

impl<'a> Accumulators<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self {
            weights,
            board: Board::default(),
            views: [None; 2],
            sums: [Sums([0; MAX_WIDTH]); 2],
            linear: [0; 2],
            changes: Default::default(),
        }
    }

    pub fn score(&mut self, array: &Array, board: &Board, events: &mut Events) -> i32 {
        let (weights, width) = (self.weights, self.weights.shape.width);
        let bucket = weights.shape.bucket(board.men().count_ones());
        let differences = (self.board.kinds[1..7].iter().zip(&board.kinds[1..7])).fold(
            self.board.colours[0] ^ board.colours[0],
            |all, (old, new)| all | old ^ new,
        );

        let (mut products, mut rows) = (0, 0);
        for side in 0..2 {
            let view = weights.shape.view(side, array.royal(board, side));
            let mut men = [self.board.men() & differences, board.men() & differences];
            if self.views[side].replace(view) != Some(view) {
                self.sums[side].0[..width].copy_from_slice(&weights.biases);
                (self.linear[side], men) = (0, [0, board.men()]);
            }
            for (change, (board, sign)) in [(&self.board, -1), (board, 1)].into_iter().enumerate() {
                self.changes[change].clear();
                for square in squares(men[change]) {
                    let row = view.row(board.code(square), square);
                    self.linear[side] += sign * i32::from(weights.linear[row]);
                    self.changes[change].push(weights.row(row));
                }
            }
            rows = rows.max(self.changes[0].len() + self.changes[1].len());
            let outputs = weights.outputs(bucket, side ^ board.side);
            products += update(&mut self.sums[side].0[..width], &self.changes, outputs);
        }
        events.count(Event::Row, rows);
        self.board.clone_from(board);
        (products + self.offset(bucket)) >> OUTPUT_SHIFT
    }

    /// Those of the board that was last scored.
    pub fn leaves(&self, board: &Board) -> [i32; 64] {
        let (mut leaves, bucket) = ([0; 64], self.weights.shape.bucket(board.men().count_ones()));
        leaves[0] = self.offset(bucket);
        for view in 0..2 {
            let (sums, outputs) = (
                &self.sums[view ^ board.side].0,
                self.weights.outputs(bucket, view),
            );
            for (neuron, (&sum, &output)) in sums.iter().zip(outputs).enumerate() {
                leaves[leaf(view, neuron, outputs.len())] +=
                    i32::from(activation(sum)) * i32::from(output);
            }
        }
        leaves_for_white(leaves, self.board.side == 1)
    }

    /// What the first leaf has besides its products.
    fn offset(&self, bucket: usize) -> i32 {
        let linear = self.linear[self.board.side & 1] - self.linear[self.board.side & 1 ^ 1];
        self.weights.output_biases[bucket] + (linear << (OUTPUT_SHIFT - 1))
    }
}

/// Brings one side's sums up to date, and gives the sum of their products with `outputs`.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn update(sums: &mut [i16], [removed, added]: &[Vec<&[i8]>; 2], outputs: &[i16]) -> i32 {
    let beats = sums.as_chunks_mut::<LANES>().0;
    for row in removed {
        for (sums, weights) in beats.iter_mut().zip(row.as_chunks::<LANES>().0) {
            *sums = std::array::from_fn(|lane| sums[lane].wrapping_sub(weights[lane].into()));
        }
    }
    for row in added {
        for (sums, weights) in beats.iter_mut().zip(row.as_chunks::<LANES>().0) {
            *sums = std::array::from_fn(|lane| sums[lane].wrapping_add(weights[lane].into()));
        }
    }
    let product = |(&sum, &output): (&i16, &i16)| i32::from(activation(sum)) * i32::from(output);
    sums.iter()
        .zip(outputs)
        .map(product)
        .fold(0, i32::wrapping_add)
}
