//! What passes between the network's stages.

use cellchess_protocol::network::ACCUMULATOR_BITS;
use rust_hdl::prelude::*;

use crate::array::{Code, Square};
use crate::search::signals::SearchNumber;

pub(super) type Sum = Bits<{ ACCUMULATOR_BITS as usize }>;
/// An accumulator, clipped.
pub(super) type Level = Bits<6>;
/// A product, or a sum of up to 64 of them.
pub(super) type Leaf = Bits<24>;
/// A sum of all products and the offset.
pub(super) type Total = Bits<30>;
/// Whether a man is the enemy's, its kind, and its square, all as one side sees them.
pub(super) type RowAddress = Bits<10>;
/// A bit for each lane of a column.
pub(super) type LaneSet = Bits<16>;

/// That of the loaded network: see [`cellchess_protocol::network::Shape`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Shape {
    /// Else only the table of worths counts.
    pub has_neurons: Bit,
    pub last_line: Bits<3>,
    pub mirrors: Bit,
    pub turns: Bit,
    pub men_a_bucket: Bits<4>,
}

/// One word of a network on its way in.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct WeightWrite {
    pub is_row: Bit,
    pub is_bias: Bit,
    pub is_linear: Bit,
    pub is_output: Bit,
    /// That of a row, or of output weights.
    pub line: RowAddress,
    pub word: Bits<16>,
}

/// What goes with an evaluation through every stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Ticket {
    pub search: SearchNumber,
    pub blanked: Bits<6>,
    pub black_to_move: Bit,
}

/// A square whose man has gone, or come, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Change {
    pub ticket: Ticket,
    pub square: Square,
    pub gone: Code,
    pub come: Code,
    /// The accumulators start again from their biases.
    pub refreshes: Bit,
    /// By side: its view is mirrored.
    pub flips_files: Bits<2>,
    pub is_last: Bit,
}

/// One row, for the accumulators of one search and view.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct RowUpdate {
    pub valid: Bit,
    pub row: RowAddress,
    /// The search, and below it the side whose view this is.
    pub slot: Bits<4>,
    pub is_man: Bit,
    pub subtracts: Bit,
    pub starts_afresh: Bit,
    /// The sums are then whole, and are the mover's or the other side's.
    pub ends_movers: Bit,
    pub ends_others: Bit,
}

/// A [`RowUpdate`] as the lanes need it, each part in its own cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct LaneCall {
    /// Cycle 1.
    pub read_slot: Bits<4>,
    /// Cycle 2.
    pub adds: Bit,
    pub write_slot: Bits<4>,
    pub subtracts: Bit,
    pub starts_afresh: Bit,
    /// Cycle 3.
    pub ends_movers: Bit,
    pub ends_others: Bit,
}

/// One turn of the multipliers.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Beat {
    pub valid: Bit,
    pub ticket: Ticket,
    pub number: Bits<4>,
    pub lane: LaneSet,
    pub is_first: Bit,
    pub is_last: Bit,
    /// The first so many leaves count as zero.
    pub blanked: Bits<7>,
}
