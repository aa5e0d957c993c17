//! Delays in nanoseconds, at speed grade 6. Those of cells are nextpnr's, and those of wires are
//! fitted to routed designs. They only steer the fitter: nextpnr has the last word.

use crate::json::Cell;

const LUT: f32 = 0.236;
const INTO_CARRY: f32 = 0.447;
const ALONG_CARRY: f32 = 0.071;
const OUT_OF_CARRY: f32 = 0.443;
const RESET_SETUP: f32 = 0.424;
const RAM_SETUP: f32 = 0.25;
const MULTIPLIER: f32 = 3.93;
/// Into or out of a pin's register. It is a generous guess, since nextpnr has no figure.
const IO_REGISTER: f32 = 2.0;

/// From an input of a cell to one of its outputs, or into its register.
pub struct CellDelay {
    pub output: Option<&'static str>,
    pub nanoseconds: f32,
}

/// Every input of a multiplier leads to each of these.
const PRODUCT: [&str; 36] = [
    "P0", "P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8", "P9", "P10", "P11", "P12", "P13", "P14",
    "P15", "P16", "P17", "P18", "P19", "P20", "P21", "P22", "P23", "P24", "P25", "P26", "P27",
    "P28", "P29", "P30", "P31", "P32", "P33", "P34", "P35",
];

/// From the clock to one of a cell's outputs.
pub fn launch(cell: &Cell, output: &str) -> f32 {
    let mode = if output.starts_with("DOA") {
        "REGMODE_A"
    } else {
        "REGMODE_B"
    };
    match cell.primitive.as_str() {
        "TRELLIS_FF" => 0.525,
        "DP16KD" if cell.parameter(mode) == "OUTREG" => 0.98,
        "DP16KD" => 5.83,
        "IOLOGIC" | "SIOLOGIC" => IO_REGISTER,
        _ => 0.0,
    }
}

pub fn cell_delays(cell: &Cell, input: &str) -> impl Iterator<Item = CellDelay> {
    const THROUGH_MULTIPLIER: [(Option<&str>, f32); PRODUCT.len()] = {
        let (mut ways, mut bit) = ([(None, MULTIPLIER); PRODUCT.len()], 0);
        while bit < PRODUCT.len() {
            ways[bit].0 = Some(PRODUCT[bit]);
            bit += 1;
        }
        ways
    };
    let ways: &[(Option<&str>, f32)] = match (cell.primitive.as_str(), input) {
        ("MULT18X18D", _) => &THROUGH_MULTIPLIER,
        ("TRELLIS_COMB", "FCI") => &[(Some("F"), OUT_OF_CARRY), (Some("FCO"), ALONG_CARRY)],
        ("TRELLIS_COMB", "A" | "B" | "C" | "D") => &[(Some("F"), LUT), (Some("FCO"), INTO_CARRY)],
        ("IOLOGIC" | "SIOLOGIC", _) => &[(None, IO_REGISTER)],
        (_, "LSR" | "WRE") => &[(None, RESET_SETUP)],
        ("TRELLIS_FF", _) => &[(None, 0.0)],
        _ => &[(None, RAM_SETUP)],
    };
    ways.iter().map(|&(output, nanoseconds)| CellDelay {
        output,
        nanoseconds,
    })
}

/// A route between tiles so far apart. The first few tiles cost more, as long wires do not help yet.
pub fn wire(tiles: f32) -> f32 {
    0.4 + 0.055 * tiles + 0.07 * tiles.min(5.0)
}

/// The usual slope of [`wire`] at the short distances of a critical path.
pub const NEARBY_PER_TILE: f32 = 0.083;
/// A carry chain cannot use a LUT's two quick inputs.
pub const SLOW_INPUT: f32 = 0.35;
/// From a LUT to the flip-flop in its slot.
pub const DIRECT: f32 = 0.13;

/// The extra delay of a net that has this many cells.
pub fn fanout(cells: usize) -> f32 {
    0.03 * (cells as f32).sqrt()
}
