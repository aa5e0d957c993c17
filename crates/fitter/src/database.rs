//! Reads nextpnr's database of a chip's wires and the switches between them, such as
//! `chipdb-85k.bin`.
//!
//! nextpnr calls a switch a PIP.
//!
//! The file is packed little-endian records. A pointer is an offset from its own place, and a list is a
//! pointer and a count. Tiles that are wired alike share one pattern.

use crate::error::FitError;

/// The sizes of records, in bytes.
const PATTERN: usize = 24;
const WIRE: usize = 32;
const SWITCH: usize = 20;
const SWITCH_LOCATOR: usize = 8;
const DELAY_CLASS: usize = 16;

/// Every wire and switch of one chip, with their delays at speed grade 6.
pub struct Database {
    pub(crate) width: usize,
    pub(crate) patterns: Vec<Pattern>,
    /// By tile, row by row.
    pub(crate) pattern_of: Vec<usize>,
}

pub(crate) struct Pattern {
    pub wires: Vec<Wire>,
    pub switches: Vec<Switch>,
}

pub(crate) struct Wire {
    pub name: String,
    pub driven_by: Vec<Nearby>,
    pub drives: Vec<Nearby>,
}

/// A wire or a switch, by its number in a tile so far east and south.
#[derive(Clone, Copy)]
pub(crate) struct Nearby {
    pub east: i16,
    pub south: i16,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Switch {
    pub from: Nearby,
    pub to: Nearby,
    /// In picoseconds: its own delay, and more for each switch that `from` drives.
    pub delay: u16,
    pub delay_per_load: u16,
    /// If it is no real switch but an exchange of a LUT's inputs: those two, from A as 0.
    pub exchanges: Option<[u8; 2]>,
}

struct Reader<'a>(&'a [u8]);

impl Database {
    /// Reads the file's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, FitError> {
        Reader(bytes).database().ok_or(FitError::Database)
    }

    /// The column and row of each tile that has a wire of this name, row by row.
    pub(crate) fn tiles_with(&self, name: &str) -> impl Iterator<Item = [u8; 2]> {
        let has_it = |pattern: &Pattern| pattern.wires.iter().any(|wire| wire.name == name);
        let has_it = Vec::from_iter(self.patterns.iter().map(has_it));
        let tiles = (0..self.pattern_of.len()).filter(move |&tile| has_it[self.pattern_of[tile]]);
        tiles.map(|tile| [(tile % self.width) as u8, (tile / self.width) as u8])
    }
}

impl Reader<'_> {
    fn database(&self) -> Option<Database> {
        let chip = self.pointer(0)?;
        let (width, height) = (self.count(chip)?, self.count(chip + 4)?);
        let slowest_grade = self.list(chip + 72, 0)?.next()?;
        let delays = self.list(slowest_grade + 8, DELAY_CLASS)?;
        let delays: Vec<[u16; 2]> = delays
            .map(|class| {
                Some([
                    self.short(class + 4)? as u16,
                    self.short(class + 12)? as u16,
                ])
            })
            .collect::<Option<_>>()?;
        let patterns: Vec<Pattern> = self
            .list(chip + 16, PATTERN)?
            .map(|at| self.pattern(at, &delays))
            .collect::<Option<_>>()?;
        let pattern_of = self
            .list(chip + 24, 4)?
            .map(|at| self.count(at).filter(|&it| it < patterns.len()));
        let pattern_of: Vec<usize> = pattern_of.collect::<Option<_>>()?;
        (width < 256 && height < 256 && pattern_of.len() == width * height).then_some(Database {
            width,
            patterns,
            pattern_of,
        })
    }

    fn pattern(&self, at: usize, delays: &[[u16; 2]]) -> Option<Pattern> {
        let switches = |list: usize| -> Option<Vec<Nearby>> {
            self.list(list, SWITCH_LOCATOR)?
                .map(|at| self.nearby(at, at + 4))
                .collect()
        };
        let wire = |at: usize| {
            let name = self.0.get(self.pointer(at)?..)?;
            let name = std::ffi::CStr::from_bytes_until_nul(name)
                .ok()?
                .to_str()
                .ok()?;
            Some(Wire {
                name: name.to_owned(),
                driven_by: switches(at + 8)?,
                drives: switches(at + 16)?,
            })
        };
        let switch = |at: usize| {
            let [delay, delay_per_load] = *delays.get(self.short(at + 12)? as usize)?;
            let flags = self.short(at + 16)?;
            Some(Switch {
                from: self.nearby(at, at + 8)?,
                to: self.nearby(at + 4, at + 10)?,
                delay,
                delay_per_load,
                exchanges: (flags & 0x4000 != 0).then_some([flags as u8 & 3, flags as u8 >> 2 & 3]),
            })
        };
        Some(Pattern {
            wires: self.list(at + 8, WIRE)?.map(wire).collect::<Option<_>>()?,
            switches: self
                .list(at + 16, SWITCH)?
                .map(switch)
                .collect::<Option<_>>()?,
        })
    }

    fn nearby(&self, tile: usize, index: usize) -> Option<Nearby> {
        Some(Nearby {
            east: self.short(tile)?,
            south: self.short(tile + 2)?,
            index: self.short(index)?.try_into().ok()?,
        })
    }

    /// Where each record of a list is.
    fn list(&self, at: usize, size: usize) -> Option<impl Iterator<Item = usize> + use<>> {
        let count = self.count(at + 4)?;
        let first = if count == 0 { 0 } else { self.pointer(at)? };
        Some((0..count).map(move |index| first + index * size))
    }

    fn pointer(&self, at: usize) -> Option<usize> {
        at.checked_add_signed(self.long(at)? as isize)
    }

    fn count(&self, at: usize) -> Option<usize> {
        self.long(at)?.try_into().ok()
    }

    fn long(&self, at: usize) -> Option<i32> {
        Some(i32::from_le_bytes(*self.0.get(at..)?.first_chunk()?))
    }

    fn short(&self, at: usize) -> Option<i16> {
        Some(i16::from_le_bytes(*self.0.get(at..)?.first_chunk()?))
    }
}
