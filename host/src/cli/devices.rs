//! `cellchess devices`: the boards and tools that are found.

use std::path::PathBuf;

use anyhow::Result;
use cellchess::device::{FrontPanel, UsbPort, find_boards};
use cellchess_sim::verilator::Verilator;
use cellchess_toolchain::{
    OPEN_TOOLS, XTCLSH,
    loader::{FUJPROG, OPENFPGALOADER},
};
use serde_json::json;

use super::global::Global;
use crate::wording::printable_lines;

const UDEV_RULE: &str = include_str!("../../70-cellchess.rules");

#[derive(clap::Args)]
pub struct Args {
    /// Print the udev rule that lets a Linux user open the boards, and nothing else
    #[arg(long)]
    udev_rule: bool,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    if args.udev_rule {
        return say!("{}", UDEV_RULE.trim_end());
    }
    let boards: Vec<_> = find_boards()
        .map(|found| {
            let state = match &found.device {
                Ok(device) => device.description(),
                Err(error) => error.to_string(),
            };
            (
                found.choice.to_string(),
                found.board,
                found.device.is_ok(),
                state,
            )
        })
        .collect();
    let mut other_ports = UsbPort::list();
    other_ports.retain(|port| port.board().is_none());
    let tools = tools();

    if global.json {
        let boards = boards.iter().map(|(device, board, ready, state)| {
            json!({"device": device, "board": board, "ready": ready, "state": state})
        });
        let other_ports = other_ports
            .iter()
            .map(|it| json!({"port": it.name, "product": it.product}));
        let tools = tools
            .iter()
            .map(|(name, _, path)| (name.to_string(), json!(path)));
        let result = json!({
            "boards": Vec::from_iter(boards),
            "other_ports": Vec::from_iter(other_ports),
            "tools": serde_json::Map::from_iter(tools),
        });
        return say!("{result}");
    }

    say!("Boards")?;
    for (device, board, _, state) in &boards {
        say!(
            "{}",
            printable_lines(&format!("  {device:<15} {board}: {state}"))
        )?;
    }
    if boards.is_empty() {
        say!("  none is plugged in")?;
    }
    if !other_ports.is_empty() {
        say!("Other USB serial ports, which are used only if --device names them")?;
    }
    for port in &other_ports {
        let product = port.product.as_deref().unwrap_or_default();
        say!(
            "{}",
            printable_lines(&format!("  {:<15} {product}", port.name))
        )?;
    }
    say!("Always there")?;
    say!("  rtl             the hardware design, simulated cycle by cycle")?;
    say!("  twin            the fabric's fast software model")?;
    say!("Tools")?;
    for (name, purpose, path) in &tools {
        let place = path.clone().unwrap_or_else(|| "not found".to_owned());
        say!("  {name:<15} {purpose:<20} {}", printable_lines(&place))?;
    }
    Ok(())
}

/// Each tool's name, what it is for, and where it is.
fn tools() -> Vec<(&'static str, &'static str, Option<String>)> {
    let verilator = Verilator::find().map(|it| it.program().to_owned());
    let mut tools = vec![("verilator", "speeds up rtl", verilator)];
    tools.extend(OPEN_TOOLS.map(|tool| (tool.name, "builds for an ECP5", tool.find())));
    tools.extend([
        (OPENFPGALOADER.name, "loads an ECP5", OPENFPGALOADER.find()),
        (FUJPROG.name, "or loads a ULX3S", FUJPROG.find()),
        (XTCLSH.name, "builds for xem6010", XTCLSH.find()),
        ("FrontPanel", "talks to xem6010", FrontPanel::library().ok()),
    ]);
    let shown = |path: PathBuf| path.display().to_string();
    (tools.into_iter())
        .map(|(name, purpose, path)| (name, purpose, path.map(shown)))
        .collect()
}

#[cfg(test)]
mod tests {
    use cellchess_boards::BUILT_IN;

    #[test]
    fn the_udev_rule_names_every_serial_board() {
        for chip in BUILT_IN.iter().filter_map(|board| board.ecp5()) {
            let (vendor, product) = chip.usb_id.unwrap();
            let test = format!(
                r#"ATTRS{{idVendor}}=="{vendor:04x}", ATTRS{{idProduct}}=="{product:04x}""#
            );
            assert!(super::UDEV_RULE.contains(&test), "{test}");
        }
    }
}
