//! The network's accumulators. The compiler turns the loops into vector instructions, and the
//! widest that the CPU has are chosen at run time.

use cellchess_protocol::job::layout::{BLACK, EMPTY, EVAL_UNIT, HOLE, MAX_NEURONS, WORTH_BIAS};
use cellchess_protocol::job::neurons::{Row, counts_for_its_side, relative_square};
use multiversion::multiversion;

use crate::first::tables::Tables;

/// White's, then Black's.
type Sums = [[i16; MAX_NEURONS]; 2];

pub(in crate::first) struct Accumulators {
    sums: Sums,
    linear: i32,
    neurons: usize,
    enabled: bool,
    far_rank: u8,
}

impl Accumulators {
    pub fn new(neurons: usize, tables: &Tables) -> Self {
        Self {
            sums: [[0; MAX_NEURONS]; 2],
            linear: 0,
            neurons,
            enabled: tables.neurons_count(),
            far_rank: tables.far_rank(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, tables: &Tables, square: u8, old: u8, new: u8) {
        for (code, sign) in [(old, -1), (new, 1)] {
            if code == EMPTY || code == HOLE {
                continue;
            }
            self.linear += i32::from(sign) * (tables.worth(code, square) - i32::from(WORTH_BIAS));
            if self.enabled {
                let is_black = code & BLACK != 0;
                let row = tables.row(code & 7, relative_square(square, is_black, self.far_rank));
                add_row(&mut self.sums, row, is_black, sign);
            }
        }
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.linear * i32::from(EVAL_UNIT) + activations(&self.sums)
    }

    pub fn leaves(&self) -> [i32; 64] {
        let mut leaves = [0; 64];
        leaves[0] = self.linear * i32::from(EVAL_UNIT);
        for place in 0..2 * self.neurons {
            let (neuron, side) = (place / 2, place % 2);
            let sign = SIGNS[neuron] * [1, -1][side];
            leaves[place * 32 / self.neurons] += i32::from(sign * self.sums[side][neuron].max(0));
        }
        leaves
    }
}

const SIGNS: [i16; MAX_NEURONS] = {
    let (mut signs, mut neuron) = ([0; MAX_NEURONS], 0);
    while neuron < MAX_NEURONS {
        signs[neuron] = if counts_for_its_side(neuron) { 1 } else { -1 };
        neuron += 1;
    }
    signs
};

#[multiversion(targets("x86_64+avx2"))]
fn add_row(sums: &mut Sums, row: &Row, is_black: bool, sign: i16) {
    for (side, sums) in sums.iter_mut().enumerate() {
        for (sum, &weight) in sums.iter_mut().zip(&row[side ^ usize::from(is_black)]) {
            *sum = sum.wrapping_add(sign.wrapping_mul(weight.into()));
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn activations(sums: &Sums) -> i32 {
    let mut total = 0_i32;
    for ((white, black), sign) in sums[0].iter().zip(&sums[1]).zip(SIGNS) {
        let difference = (*white).max(0).wrapping_sub((*black).max(0));
        total = total.wrapping_add(i32::from(difference) * i32::from(sign));
    }
    total
}
