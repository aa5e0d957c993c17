//! A chip's switches and LUTs, in Project Trellis's terms.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A place in the grid of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub row: u16,
    pub column: u16,
}

/// The wires are named from the switch's tile, as in `N1_V02S0101`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Switch {
    pub tile: Tile,
    pub to: String,
    pub from: String,
}

/// A tile, and one of its eight LUTs.
pub type Lut = (Tile, u8);

#[derive(Default)]
pub struct Settings {
    pub switches: BTreeSet<Switch>,
    pub luts: BTreeMap<Lut, u16>,
}

/// The table of a LUT that a bitstream does not mention.
const UNSET_TABLE: u16 = 0xffff;

impl Switch {
    /// nextpnr also calls it a switch where two wires are joined for good. Those into a general
    /// wire, a tile's input or the clock tree's branches are all real.
    fn takes_bits(&self) -> bool {
        let stem = self.to.trim_end_matches(|it: char| it.is_ascii_digit());
        let local = stem.rsplit('_').next().unwrap_or_default();
        let is_general = local.starts_with("H0") || local.starts_with("V0");
        let input = local
            .strip_prefix('J')
            .or(local.strip_prefix("MUX"))
            .unwrap_or(local);
        let is_input = matches!(input, "A" | "B" | "C" | "D" | "M" | "CE" | "LSR" | "CLK");
        let is_numbered = stem.len() < self.to.len();
        is_numbered && (is_general || is_input || matches!(local, "VPTX" | "HPBX"))
    }

    /// Every bitstream sets the edge clocks and the clock selectors, which the design does not use.
    fn is_a_default(&self) -> bool {
        self.to.contains("ECLK") || self.to.starts_with("G_DCS")
    }
}

impl Settings {
    /// Reads what ecpunpack writes. A line that it cannot read then counts as missing.
    pub fn parse(text: &str) -> Self {
        let (mut settings, mut tile) = (Self::default(), Tile::default());
        for line in text.lines() {
            match Vec::from_iter(line.split(' '))[..] {
                [".tile", name] => tile = tile_named(name).unwrap_or_default(),
                ["arc:", to, from] => {
                    let (to, from) = (to.to_owned(), from.to_owned());
                    settings.switches.insert(Switch { tile, to, from });
                }
                ["word:", name, bits] => {
                    let slot = name.strip_suffix(".INIT").and_then(slot_named);
                    let lut = slot.map(|slot| (tile, slot));
                    settings
                        .luts
                        .extend(lut.zip(u16::from_str_radix(bits, 2).ok()));
                }
                _ => {}
            }
        }
        settings
    }

    pub fn differences_from(&self, expected: &Self) -> Vec<String> {
        let missing = expected.switches.difference(&self.switches);
        let stray = self.switches.difference(&expected.switches);
        let (missing, stray) = (
            missing.filter(|it| it.takes_bits()),
            stray.filter(|it| !it.is_a_default()),
        );
        let mut differences = Vec::from_iter(missing.map(|it| format!("{it} is missing")));
        differences.extend(stray.map(|it| format!("{it} is in no route")));
        for lut @ (tile, slot) in BTreeSet::from_iter(expected.luts.keys().chain(self.luts.keys()))
        {
            let [found, right] =
                [self, expected].map(|it| *it.luts.get(lut).unwrap_or(&UNSET_TABLE));
            if found != right {
                differences.push(format!(
                    "LUT {slot} of {tile} holds {found:04x}, not {right:04x}"
                ));
            }
        }
        differences
    }
}

/// From such as `SLICEB.K1`.
pub fn slot_named(name: &str) -> Option<u8> {
    match *name.strip_prefix("SLICE")?.as_bytes() {
        [slice @ b'A'..=b'D', b'.', b'K', half @ b'0'..=b'1'] => {
            Some(2 * (slice - b'A') + half - b'0')
        }
        _ => None,
    }
}

/// From such as `R5C7:PLC2` or `MIB_R22C4:MIB_EBR0`.
pub fn tile_named(name: &str) -> Option<Tile> {
    let (row, column) = name
        .split(':')
        .next()?
        .rsplit_once('R')?
        .1
        .split_once('C')?;
    Some(Tile {
        row: row.parse().ok()?,
        column: column.parse().ok()?,
    })
}

impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "R{}C{}", self.row, self.column)
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "the switch from {} to {} in {}",
            self.from, self.to, self.tile
        )
    }
}
