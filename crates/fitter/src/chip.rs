//! Where an ECP5's logic, block RAMs and multipliers are, in nextpnr's coordinates.

use std::ops::RangeInclusive;

use crate::database::Database;
use crate::error::FitError;
use crate::netlist::{Kind, Netlist};
use crate::site::{Point, SLOTS, Site};

/// The share of LUTs in use at which a design routes best. Emptier, its wires only get longer.
const ROOMY: f32 = 0.7;

/// The floor plan of one size of ECP5. Each set has a bit for each column or row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chip {
    /// Logic tiles are where these cross.
    logic_columns: u128,
    logic_rows: u128,
    ram_rows: u128,
    multiplier_rows: u128,
    /// Both stand in fours. These are the first columns.
    block_columns: u128,
}

/// Each of four blocks: how many columns it is from the first, and its number.
const RAM_PLACES: [(u8, u8); 4] = [(0, 0), (2, 1), (4, 2), (6, 3)];
const MULTIPLIER_PLACES: [(u8, u8); 4] = [(0, 0), (1, 1), (4, 4), (5, 5)];

fn set_of(members: impl IntoIterator<Item = u8>) -> u128 {
    members.into_iter().fold(0, |set, it| set | 1 << it)
}

fn members(set: u128) -> impl Iterator<Item = u8> + Clone {
    (0..128).filter(move |it| set >> it & 1 == 1)
}

/// The first member and the last.
fn span(set: u128) -> [u8; 2] {
    [set.trailing_zeros() as u8, set.ilog2() as u8]
}

#[derive(Clone, Copy)]
enum Side {
    West,
    East,
}

impl Chip {
    /// The floor plan in nextpnr's database of a chip.
    pub fn of(database: &Database) -> Result<Self, FitError> {
        let logic = Vec::from_iter(database.tiles_with("F0_SLICE"));
        let rams = Vec::from_iter(database.tiles_with("JCLKA_EBR"));
        let multipliers = Vec::from_iter(database.tiles_with("JA0_MULT18"));
        let tiles = logic.iter().chain(&rams).chain(&multipliers);
        if logic.is_empty() || tiles.flatten().any(|&it| it >= 128) {
            return Err(FitError::Database);
        }
        let lines = |tiles: &[[u8; 2]], axis: usize| set_of(tiles.iter().map(|it| it[axis]));
        let chip = Self {
            logic_columns: lines(&logic, 0),
            logic_rows: lines(&logic, 1),
            ram_rows: lines(&rams, 1),
            multiplier_rows: lines(&multipliers, 1),
            block_columns: set_of(members(lines(&rams, 0)).step_by(4)),
        };
        let whole = chip.corner(Side::East, 100);
        let is_grid = whole.slots() == SLOTS * logic.len()
            && whole.rams.iter().map(|it| [it.x, it.y]).eq(rams)
            && whole
                .multipliers
                .iter()
                .map(|it| [it.x, it.y])
                .eq(multipliers);
        is_grid.then_some(chip).ok_or(FitError::Database)
    }

    /// The chip of this size, as nextpnr names it, for when there is no database to read: a native
    /// nextpnr has that compiled in. Only `85k` is known.
    pub fn named(size: &str) -> Option<Self> {
        let (ram_rows, multiplier_rows) = (set_of([22, 46, 70, 82]), set_of([10, 34, 58]));
        (size == "85k").then(|| Self {
            logic_columns: set_of(2..=124),
            logic_rows: set_of(2..=93) & !ram_rows & !multiplier_rows,
            ram_rows,
            multiplier_rows,
            block_columns: set_of([4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114]),
        })
    }

    /// So many percent of the width and the height, at the top of one side.
    fn corner(&self, side: Side, percent: u16) -> Region {
        let share = |length: u8| (u16::from(length) * percent / 100) as u8;
        let [first, last] = span(self.logic_columns);
        let columns = match side {
            Side::West => first..=first + share(last - first),
            Side::East => last - share(last - first)..=last,
        };
        let [top, bottom] = span(self.logic_rows);
        Region::new(self, columns, top..=share(bottom))
    }

    /// The smallest corner of the chip that leaves the netlist room to route, or else all of it.
    /// It is on the side of the SDRAM's pins.
    pub(crate) fn region_for(&self, netlist: &Netlist) -> Result<Region, FitError> {
        let luts = netlist.count(Kind::Lut);
        let lacking = |region: &Region| {
            let mut blocks = Kind::BLOCKS.into_iter();
            blocks.find(|&(kind, _)| netlist.count(kind) > region.blocks(kind).len())
        };
        let middle = i32::from(span(self.logic_columns)[1] / 2);
        let pins = netlist.io_registers();
        let eastness: i32 = pins.map(|(_, site)| i32::from(site.x) - middle).sum();
        let side = if eastness < 0 { Side::West } else { Side::East };
        let corner = |percent| self.corner(side, percent);
        let is_roomy = |region: &Region| {
            luts as f32 <= ROOMY * region.slots() as f32 && lacking(region).is_none()
        };
        let region = (10..100).map(corner).find(is_roomy);
        let region = region.unwrap_or_else(|| corner(100));
        if luts > region.slots() {
            return Err(FitError::Full("LUTs"));
        }
        if let Some((_, name)) = lacking(&region) {
            return Err(FitError::Full(name));
        }
        Ok(region)
    }
}

/// The part of the chip that is used.
pub(crate) struct Region {
    pub columns: RangeInclusive<u8>,
    pub rows: RangeInclusive<u8>,
    rams: Vec<Site>,
    multipliers: Vec<Site>,
    is_logic_row: [bool; 256],
}

impl Region {
    fn new(chip: &Chip, columns: RangeInclusive<u8>, rows: RangeInclusive<u8>) -> Self {
        let blocks = |block_rows: u128, places: [(u8, u8); 4]| {
            let mut sites = Vec::new();
            for y in members(block_rows).filter(|row| rows.contains(row)) {
                for first in members(chip.block_columns) {
                    let four = places.map(|(east, slot)| Site {
                        x: first + east,
                        y,
                        slot,
                    });
                    sites.extend(four.into_iter().filter(|site| columns.contains(&site.x)));
                }
            }
            sites
        };
        let rams = blocks(chip.ram_rows, RAM_PLACES);
        let multipliers = blocks(chip.multiplier_rows, MULTIPLIER_PLACES);
        let mut is_logic_row = [false; 256];
        for row in members(chip.logic_rows) {
            is_logic_row[usize::from(row)] = rows.contains(&row);
        }
        Self {
            columns,
            rows,
            rams,
            multipliers,
            is_logic_row,
        }
    }

    /// The sites for one of the [hard blocks](Kind::BLOCKS).
    pub fn blocks(&self, kind: Kind) -> &[Site] {
        match kind {
            Kind::Multiplier => &self.multipliers,
            _ => &self.rams,
        }
    }

    pub fn has_logic(&self, x: u8, y: u8) -> bool {
        self.columns.contains(&x) && self.is_logic_row[usize::from(y)]
    }

    pub fn first(&self) -> Point {
        [*self.columns.start(), *self.rows.start()].map(f32::from)
    }

    /// Its tile that is nearest to `site`.
    pub fn nearest(&self, site: Site) -> Site {
        Site {
            x: site.x.clamp(*self.columns.start(), *self.columns.end()),
            y: site.y.clamp(*self.rows.start(), *self.rows.end()),
            slot: 0,
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.columns.len(), self.rows.len()]
    }

    fn slots(&self) -> usize {
        SLOTS * self.columns.len() * self.is_logic_row.iter().filter(|&&it| it).count()
    }
}
