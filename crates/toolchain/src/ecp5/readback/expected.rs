//! The settings that a routed netlist calls for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::modes::{Parameters, Placed};
use super::settings::{Lut, Settings, Switch, Tile, slot_named};

#[derive(Deserialize)]
struct Design {
    modules: BTreeMap<String, Module>,
}

#[derive(Deserialize)]
struct Module {
    cells: BTreeMap<String, Item>,
    netnames: BTreeMap<String, Item>,
}

/// A cell or a net.
#[derive(Deserialize)]
struct Item {
    attributes: Attributes,
    #[serde(default)]
    parameters: Parameters,
}

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
struct Attributes {
    nextpnr_bel: Option<String>,
    /// Each wire, the switch that drives it, and a strength.
    routing: Option<String>,
    /// The number under which a block RAM's contents are listed.
    wid: Option<String>,
}

/// For each of a LUT's logical inputs, from A: a bit for each pin that stands for it.
type Pins = [u16; 4];

/// And each of its cells.
pub fn of(routed: &str) -> Result<(Settings, Vec<Placed>)> {
    let design: Design = serde_json::from_str(routed)?;
    let top = design
        .modules
        .into_values()
        .next()
        .context("it has no module")?;
    let (mut settings, mut pins) = (Settings::default(), BTreeMap::<Lut, Pins>::new());
    let routes = top
        .netnames
        .values()
        .flat_map(|net| &net.attributes.routing);
    let switches = routes.flat_map(|route| route.split(';').skip(1).step_by(3));
    for name in switches.filter(|name| !name.is_empty()) {
        let switch = switch_named(name).with_context(|| format!("{name} is no switch"))?;
        let input = switch.to.strip_suffix("_SLICE").and_then(lut_input);
        if let Some(((logical, slot), (physical, _))) = input.zip(lut_input(&switch.from)) {
            pins.entry((switch.tile, slot)).or_default()[usize::from(logical)] = 1 << physical;
        }
        settings.switches.insert(switch);
    }
    for cell in top.cells.values() {
        if let Some(lut) = cell.attributes.nextpnr_bel.as_deref().and_then(lut_named) {
            let pins = pins.get(&lut).copied().unwrap_or_default();
            add_lut(&mut settings, lut, &cell.parameters, pins)?;
        }
    }
    let placed = |cell: Item| {
        let (tile, site) = located(cell.attributes.nextpnr_bel.as_deref()?)?;
        let (site, mut parameters) = (site.into(), cell.parameters);
        parameters.extend(cell.attributes.wid.map(|it| ("WID".into(), it)));
        Some(Placed {
            tile,
            site,
            parameters,
        })
    };
    Ok((
        settings,
        top.cells.into_values().filter_map(placed).collect(),
    ))
}

fn add_lut(settings: &mut Settings, lut: Lut, cell: &Parameters, mut pins: Pins) -> Result<()> {
    let parameter = |name: &str| cell.get(name).map(|it| it.trim());
    // A table can be rewritten for other pins. The carry logic and a LUT RAM's port cannot.
    let allowed: Pins = match parameter("MODE") {
        Some("CCU2") => [0b0011, 0b0011, 0b1100, 0b1100],
        Some("DPRAM" | "RAMW_BLOCK") => [0b0001, 0b0010, 0b0100, 0b1000],
        _ => [0b1111; 4],
    };
    let (tile, slot) = lut;
    ensure!(
        pins.iter().zip(allowed).all(|(pin, it)| pin & !it == 0),
        "LUT {slot} of {tile} has inputs exchanged that may not be"
    );
    if parameter("MODE") == Some("CCU2") {
        // An open input of a carry cell must read high, as the open pins of its pair do.
        let open = !pins.iter().fold(0, |used, pin| used | pin);
        for (input, pair) in pins.iter_mut().zip(allowed) {
            *input = if *input == 0 { open & pair } else { *input };
        }
        if parameter("CCU2_INJECT1") == Some("NO") {
            settings.switches.insert(carry_marker(lut));
        }
    }
    let table = parameter("INITVAL").unwrap_or("0");
    let table = u16::from_str_radix(table, 2).with_context(|| format!("{table} is no table"))?;
    settings.luts.insert(lut, rewired(table, pins));
    Ok(())
}

/// The same function, by the LUT's pins. An input with no pin reads low.
fn rewired(table: u16, pins: Pins) -> u16 {
    let answer = |levels: u16| {
        let level = |input: usize| u16::from(levels & pins[input] != 0);
        let row: u16 = (0..4).map(|input| level(input) << input).sum();
        table >> row & 1
    };
    (0..16).map(|levels| answer(levels) << levels).sum()
}

/// The bit that lets a carry into a sum is also that of the switch for a wide LUT, and ecpunpack
/// lists both.
fn carry_marker((tile, slot): Lut) -> Switch {
    let (output, slice) = (
        ["F5", "FX"][usize::from(slot % 2)],
        char::from(b'A' + slot / 2),
    );
    Switch {
        tile,
        to: format!("F{slot}"),
        from: format!("{output}{slice}_SLICE"),
    }
}

/// From such as `B3`: the input, and the LUT.
fn lut_input(wire: &str) -> Option<(u8, u8)> {
    match *wire.as_bytes() {
        [input @ b'A'..=b'D', slot @ b'0'..=b'7'] => Some((input - b'A', slot - b'0')),
        _ => None,
    }
}

fn lut_named(name: &str) -> Option<Lut> {
    let (tile, rest) = located(name)?;
    Some((tile, slot_named(rest)?))
}

/// From such as `X5/Y7/0_-1_V02S0101->0_0_B3`.
fn switch_named(name: &str) -> Option<Switch> {
    let (tile, ends) = located(name)?;
    let (from, to) = ends.split_once("->")?;
    let (from, to) = (wire_named(from)?, wire_named(to)?);
    Some(Switch { tile, to, from })
}

fn located(name: &str) -> Option<(Tile, &str)> {
    let (column, rest) = name.strip_prefix('X')?.split_once("/Y")?;
    let (row, rest) = rest.split_once('/')?;
    let (row, column) = (row.parse().ok()?, column.parse().ok()?);
    Some((Tile { row, column }, rest))
}

/// nextpnr's `2_-1_NAME` is Trellis's `N1E2_NAME`. The clock tree's wires have no offset there.
fn wire_named(name: &str) -> Option<String> {
    let (east, rest) = name.split_once('_')?;
    let (south, name) = rest.split_once('_')?;
    let way = |tiles: &str, [back, forth]: [char; 2]| match tiles.strip_prefix('-') {
        Some(tiles) => format!("{back}{tiles}"),
        None if tiles == "0" => String::new(),
        None => format!("{forth}{tiles}"),
    };
    let offset = way(south, ['N', 'S']) + &way(east, ['W', 'E']);
    let is_global = ["G_", "L_", "R_"].iter().any(|it| name.starts_with(it));
    Some(match is_global || offset.is_empty() {
        true => name.to_owned(),
        false => format!("{offset}_{name}"),
    })
}
