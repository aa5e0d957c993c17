//! Keeps every other row of logic empty, so that the array's wires have room.
//!
//! nextpnr packs cells as close as it can, and has no setting against that on the ECP5. Packed so,
//! a core has more wires than its tiles, and the router never ends. So the netlist gets idle LUTs
//! that are pinned to the rows to be left free.

use anyhow::{Context, Result};
use cellchess_hdl::board::Spacing;
use serde_json::{Value, json};

const FIRST_COLUMN: u8 = 2;
/// The rows of block RAM and multipliers are even, so every odd one is logic.
const FIRST_ROW: u8 = 3;

/// The places of the idle LUTs.
pub(super) fn places(spacing: &Spacing) -> Vec<String> {
    let mut places = Vec::new();
    for row in (FIRST_ROW..=spacing.last_row).step_by(2) {
        for column in FIRST_COLUMN..=spacing.last_column {
            for slice in ['A', 'B', 'C', 'D'] {
                places.extend([0, 1].map(|lut| format!("X{column}/Y{row}/SLICE{slice}.K{lut}")));
            }
        }
    }
    places
}

/// yosys's netlist, with an idle LUT in each of `places`.
pub(super) fn add(netlist: &str, places: &[String]) -> Result<String> {
    let mut netlist: Value = serde_json::from_str(netlist).context("cannot read the netlist")?;
    let cells = netlist.pointer_mut("/modules/top/cells");
    let cells = cells.and_then(Value::as_object_mut);
    let cells = cells.context("the netlist has no top module")?;
    for place in places {
        let spacer = json!({
            "type": "LUT4",
            "parameters": { "INIT": "0".repeat(16) },
            "attributes": { "BEL": place },
            "port_directions": {},
            "connections": {},
        });
        cells.insert(format!("spacer {place}"), spacer);
    }
    Ok(netlist.to_string())
}
