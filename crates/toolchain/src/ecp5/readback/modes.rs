//! The modes of flip-flops, block RAMs and multipliers, and what the block RAMs hold.

use std::collections::{BTreeMap, BTreeSet};

use super::settings::{Tile, tile_named};

pub type Parameters = BTreeMap<String, String>;

/// A hard block's bits are spread over the tiles up to so far on either side of it.
const BLOCK_REACH: u16 = 4;

/// What ecpunpack lists, which is only what differs from an empty chip.
#[derive(Default)]
pub struct Modes {
    /// By row and name, each with its column.
    listed: BTreeMap<(u16, String), Vec<(u16, String)>>,
    /// Bytes of nine bits, by a block RAM's number.
    contents: BTreeMap<u16, Vec<u16>>,
}

/// A cell of the routed design.
pub struct Placed {
    pub tile: Tile,
    /// Such as `SLICEB.FF1`, `EBR2` or `MULT18_4`.
    pub site: String,
    pub parameters: Parameters,
}

/// A setting's name, its right value, and the value that goes unlisted.
type Wanted<'a> = (String, &'a str, &'a str);

impl Modes {
    pub fn parse(text: &str) -> Self {
        let (mut modes, mut tile, mut ram) = (Self::default(), Tile::default(), None);
        for line in text.lines() {
            match Vec::from_iter(line.split_whitespace())[..] {
                [".tile", name] => (tile, ram) = (tile_named(name).unwrap_or_default(), None),
                [".bram_init", number] => ram = number.parse().ok(),
                ["enum:", name, value] => {
                    let places = modes.listed.entry((tile.row, name.into())).or_default();
                    places.push((tile.column, value.into()));
                }
                ref bytes => {
                    if let Some(ram) = ram {
                        let bytes = bytes.iter().flat_map(|it| u16::from_str_radix(it, 16));
                        modes.contents.entry(ram).or_default().extend(bytes);
                    }
                }
            }
        }
        modes
    }

    /// None for a cell of any other sort.
    pub fn differences_from(&self, cell: &Placed) -> Option<Vec<String>> {
        let (wanted, reach) = match cell.site.split_once(".FF") {
            Some((slice, half)) => (of_flip_flop(cell, slice, half), 0),
            None if cell.site.starts_with("EBR") => (of_block_ram(cell), BLOCK_REACH),
            None if cell.site.starts_with("MULT18") => (of_multiplier(cell), BLOCK_REACH),
            None => return None,
        };
        let tile = cell.tile;
        let differs = |(name, right, unlisted): Wanted| {
            let mut found = BTreeSet::from_iter(self.near(tile, reach, &name));
            if found.is_empty() {
                found.insert(unlisted);
            }
            // A width's bits lie in two tiles, and each names the widest that its own allow.
            if name.contains("DP16KD.DATA_WIDTH") {
                found = found
                    .into_iter()
                    .min_by_key(|it| it.parse::<u8>().ok())
                    .into_iter()
                    .collect();
            }
            let wrong = found.into_iter().find(|&it| it != right)?;
            Some(format!("{name} of {tile} is {wrong}, not {right}"))
        };
        let mut differences = Vec::from_iter(wanted.into_iter().filter_map(differs));
        if cell.site.starts_with("EBR") && self.held_by(cell) != Some(&contents(cell)) {
            differences.push(format!("{} of {tile} holds other data", cell.site));
        }
        Some(differences)
    }

    fn near(&self, tile: Tile, reach: u16, name: &str) -> Vec<&str> {
        let places = self
            .listed
            .get(&(tile.row, name.into()))
            .into_iter()
            .flatten();
        let near = places.filter(|it| it.0.abs_diff(tile.column) <= reach);
        near.map(|it| it.1.as_str()).collect()
    }

    fn held_by(&self, ram: &Placed) -> Option<&Vec<u16>> {
        let number = u16::from_str_radix(ram.parameter("WID", ""), 2).ok()?;
        self.contents.get(&number)
    }
}

impl Placed {
    fn parameter<'a>(&'a self, name: &str, default: &'a str) -> &'a str {
        self.parameters.get(name).map_or(default, |it| it.trim())
    }
}

fn of_flip_flop<'a>(cell: &'a Placed, slice: &str, half: &str) -> Vec<Wanted<'a>> {
    let mut wanted = vec![
        (
            format!("{slice}.REG{half}.SD"),
            cell.parameter("SD", "0"),
            "1",
        ),
        (
            format!("{slice}.REG{half}.REGSET"),
            cell.parameter("REGSET", "RESET"),
            "SET",
        ),
        (
            format!("{slice}.REG{half}.LSRMODE"),
            cell.parameter("LSRMODE", "LSR"),
            "LSR",
        ),
        (format!("{slice}.CEMUX"), cell.parameter("CEMUX", "1"), "CE"),
        (
            format!("{slice}.GSR"),
            cell.parameter("GSR", "ENABLED"),
            "ENABLED",
        ),
    ];
    // All the flip-flops of a tile are alike in these, so it does not matter which wire each takes.
    for (wire, name, usual) in [
        ("CLK", "CLKMUX", "CLK"),
        ("LSR", "LSRMUX", "LSR"),
        ("LSR", "SRMODE", "LSR_OVER_CE"),
    ] {
        wanted.extend([0, 1].map(|it| {
            (
                format!("{wire}{it}.{name}"),
                cell.parameter(name, usual),
                usual,
            )
        }));
    }
    wanted
}

fn of_block_ram(cell: &Placed) -> Vec<Wanted<'_>> {
    let named = |name: &str| format!("{}.{name}", cell.site);
    let mut wanted = vec![(
        named("RESETMODE"),
        cell.parameter("RESETMODE", "SYNC"),
        "SYNC",
    )];
    let pins = [
        "CLKA", "CLKB", "CEA", "CEB", "OCEA", "OCEB", "RSTA", "RSTB", "WEA", "WEB",
    ];
    // At 36 bits the byte enables alone say when to write.
    let is_wide = cell.parameter("DATA_WIDTH_A", "").ends_with("100100");
    for pin in pins
        .into_iter()
        .filter(|it| !(is_wide && it.starts_with("WE")))
    {
        let name = format!("{pin}MUX");
        wanted.push((named(&name), cell.parameter(&name, pin), pin));
    }
    for port in ["A", "B"] {
        let [registers, width] = ["REGMODE", "DATA_WIDTH"].map(|it| format!("{it}_{port}"));
        wanted.push((
            named(&registers),
            cell.parameter(&registers, "NOREG"),
            "NOREG",
        ));
        let bits = u8::from_str_radix(cell.parameter(&width, "10010"), 2);
        let mut widths = ["1", "2", "4", "9", "18"].into_iter();
        wanted.push(match widths.find(|it| it.parse() == bits) {
            Some(bits) => (named(&format!("DP16KD.{width}")), bits, "18"),
            None => (named("PDPW16KD.DATA_WIDTH_R"), "36", "18"),
        });
    }
    wanted
}

/// The design keeps its registers outside the block.
fn of_multiplier(cell: &Placed) -> Vec<Wanted<'_>> {
    let named = |name: &str| format!("{}.{name}", cell.site);
    let clocks = [
        ("INPUTA", "CLK3"),
        ("INPUTB", "CLK3"),
        ("PIPELINE", "CLK3"),
        ("OUTPUT", "NONE"),
    ];
    let clocks = clocks.map(|(register, unlisted)| {
        let name = format!("REG_{register}_CLK");
        (named(&name), cell.parameter(&name, "NONE"), unlisted)
    });
    [&clocks[..], &[(named("MODE"), "MULT18X18D", "NONE")]].concat()
}

/// Each of 64 parameters has 16 rows of 20 bits, of which the low 18 are two bytes.
fn contents(ram: &Placed) -> Vec<u16> {
    let byte = |number: usize| {
        let bits = ram
            .parameter(&format!("INITVAL_{:02X}", number / 32), "")
            .bytes()
            .rev();
        let bits = bits.skip(number % 32 / 2 * 20 + number % 2 * 9).take(9);
        bits.zip(0..)
            .map(|(bit, at)| u16::from(bit == b'1') << at)
            .sum::<u16>()
    };
    (0..2048).map(byte).collect()
}
