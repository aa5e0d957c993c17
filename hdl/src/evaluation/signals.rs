//! What the search tells an evaluator, and what it gets back.

use rust_hdl::prelude::*;

use crate::array::{Put, Square};

pub(crate) const ROOT_BITS: usize = 21;
/// A score in centipawns for White, with the top bit inverted so that it compares without a sign.
pub(crate) type Root = Bits<ROOT_BITS>;

/// Where a side's royal piece stands, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Royal {
    pub present: Bit,
    pub square: Square,
}

/// This cycle's put, in parts. Whether it is the array's offer is known too late in the cycle to
/// work an address out from, so both addresses are worked out, and one is then picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Candidates {
    /// It is `choose`, where a piece comes whichever is picked.
    pub choosing: Bit,
    pub offer: Put,
    pub otherwise: Put,
}
