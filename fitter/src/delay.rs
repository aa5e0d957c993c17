//! Delays in nanoseconds, at speed grade 6. Those of cells are nextpnr's, and those of wires are
//! fitted to routed designs. They only steer the fitter: nextpnr has the last word.

use crate::json::Cell;

const LUT: f32 = 0.236;
const INTO_CARRY: f32 = 0.447;
const ALONG_CARRY: f32 = 0.071;
const OUT_OF_CARRY: f32 = 0.443;
const RESET_SETUP: f32 = 0.424;
const RAM_SETUP: f32 = 0.25;

/// From an input of a cell to one of its outputs, or into its register.
pub struct Passage {
    pub output: Option<&'static str>,
    pub nanoseconds: f32,
}

/// From the clock to a cell's output.
pub fn launch(primitive: &str) -> f32 {
    match primitive {
        "TRELLIS_FF" => 0.525,
        "DP16KD" => 5.83,
        _ => 0.0,
    }
}

pub fn passages(cell: &Cell, input: &str) -> impl Iterator<Item = Passage> {
    let ways: &[(Option<&str>, f32)] = match (cell.primitive.as_str(), input) {
        ("TRELLIS_COMB", "FCI") => &[(Some("F"), OUT_OF_CARRY), (Some("FCO"), ALONG_CARRY)],
        ("TRELLIS_COMB", "A" | "B" | "C" | "D") => &[(Some("F"), LUT), (Some("FCO"), INTO_CARRY)],
        (_, "LSR" | "WRE") => &[(None, RESET_SETUP)],
        ("TRELLIS_FF", _) => &[(None, 0.0)],
        _ => &[(None, RAM_SETUP)],
    };
    ways.iter().map(|&(output, nanoseconds)| Passage {
        output,
        nanoseconds,
    })
}

/// A routed wire between tiles so far apart. The first few are dear, before long wires pay.
pub fn wire(tiles: f32) -> f32 {
    0.4 + 0.055 * tiles + 0.07 * tiles.min(5.0)
}

/// The usual slope of that, between cells that the clock wants close.
pub const NEARBY_PER_TILE: f32 = 0.083;
/// A carry chain cannot use a LUT's two quick inputs.
pub const SLOW_INPUT: f32 = 0.35;
/// From a LUT to the flip-flop in its slot.
pub const DIRECT: f32 = 0.13;

/// What a wire loses by serving this many cells.
pub fn fanout(cells: usize) -> f32 {
    0.03 * (cells as f32).sqrt()
}
