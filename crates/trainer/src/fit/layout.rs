//! Where each value of a network lies while it is fitted, and each slope of its gradient.
//!
//! The neurons come in *tiles* of 32, since one tile's rows fit the processor's nearest cache. A
//! *line* is what a tile has of one row, of the biases, or of one set of output weights.

use aligned_vec::{AVec, avec};
use cellchess_protocol::network::{BUCKETS, LANES, ROWS};

pub type Line = [f32; LANES];

pub const BIAS_LINE: usize = ROWS;
pub const FIRST_OUTPUT_LINE: usize = ROWS + 1;
/// After its own lines, a tile has those that several share: one for each man, which all its squares
/// add, and one for each view, which all buckets add. So what is seldom seen learns from the rest.
pub const OWN_LINES: usize = FIRST_OUTPUT_LINE + 2 * BUCKETS;
const MEN: usize = ROWS / 64;
pub const LINES: usize = OWN_LINES + MEN + 2;

/// The line that is added to an own one.
pub fn shared_line(line: usize) -> Option<usize> {
    match line {
        ..BIAS_LINE => Some(OWN_LINES + line / 64),
        BIAS_LINE => None,
        _ => Some(OWN_LINES + MEN + (line - FIRST_OUTPUT_LINE) % 2),
    }
}

pub fn output_line(bucket: usize, view: usize) -> usize {
    FIRST_OUTPUT_LINE + 2 * bucket + view
}

/// The last tile holds the linear term and the output biases, in its first lane.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Values(pub AVec<f32>);

impl Values {
    pub fn zero(width: usize) -> Self {
        Self(avec![0.0; (width / LANES + 1) * LINES * LANES])
    }

    pub fn tiles(&self) -> &[[Line; LINES]] {
        self.0.as_chunks::<LANES>().0.as_chunks().0
    }

    pub fn tiles_mut(&mut self) -> &mut [[Line; LINES]] {
        self.0.as_chunks_mut::<LANES>().0.as_chunks_mut().0
    }

    /// For slopes: a shared line has the sum of those that share it.
    pub fn with_shared_sums(mut self) -> Self {
        for tile in self.tiles_mut() {
            for line in 0..OWN_LINES {
                if let Some(shared) = shared_line(line) {
                    tile[shared] = sum(tile[shared], tile[line]);
                }
            }
        }
        self
    }
}

#[inline(always)]
pub fn sum(a: Line, b: Line) -> Line {
    std::array::from_fn(|lane| a[lane] + b[lane])
}
