//! One file. It has a *part* for each side to move that it keeps, and for each file of the leading pawn.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use byteorder::{LE, ReadBytesExt};
use cellchess_rules::{Colour, Kind, Piece, Position};

use crate::index::Indexer;
use crate::material::Material;
use crate::values::{Packed, Values, bytes};
use crate::{Dtz, TableError, Wdl, checksum, damaged};

/// Larger tables take minutes to read, so only their headers are checked.
const MOST_MEN_SUMMED: usize = 5;
/// No table of so few men has half as many bytes.
const MOST_BYTES_SUMMED: u64 = 400 << 20;
/// The blocks of each part start at a multiple of this, and so does the checksum.
const ALIGNMENT: u64 = 64;

/// The bits of a part's first byte.
const BLACK_MOVES: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const CONSTANT: u8 = 128;

/// What a table holds of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    fn magic(self) -> u32 {
        [0x5d23_e871, 0xa50c_66d7][self as usize]
    }
}

pub(crate) struct Table {
    path: PathBuf,
    metric: Metric,
    material: Material,
    /// By file and then side. They are read again when first needed, since thousands would fill memory.
    parts: OnceLock<Vec<Part>>,
}

struct Part {
    indexer: Indexer,
    flags: u8,
    values: Values,
    /// From values to distances: for a win, a loss, a cursed win and a blessed loss.
    maps: Vec<Vec<u16>>,
}

impl Table {
    /// Checks that the file is a whole table of `material`.
    pub fn open(path: &Path, metric: Metric, material: Material) -> Result<Self, TableError> {
        let table = Self {
            path: path.into(),
            metric,
            material,
            parts: OnceLock::new(),
        };
        table.check().map_err(|cause| table.error(cause))?;
        Ok(table)
    }

    /// What it holds, which is right only if no capture does as well.
    pub fn wdl(&self, position: &Position) -> Result<Wdl, TableError> {
        let wdl = self.value(position).and_then(|found| {
            let wdl = found.and_then(|(_, value)| Wdl::ALL.get(usize::from(value)).copied());
            wdl.ok_or_else(|| damaged("it holds a result that no game has"))
        });
        wdl.map_err(|cause| self.error(cause))
    }

    /// The same for the distance of a position whose result is `wdl`. None if it keeps only the
    /// positions with the other side to move.
    pub fn dtz(&self, position: &Position, wdl: Wdl) -> Result<Option<Dtz>, TableError> {
        let Some((part, value)) = self.value(position).map_err(|it| self.error(it))? else {
            return Ok(None);
        };
        let (map, in_plies, beyond) = match wdl {
            Wdl::Win => (0, WINS_IN_PLIES, 0),
            Wdl::Loss => (1, LOSSES_IN_PLIES, 0),
            Wdl::CursedWin => (2, 0, Dtz::FIFTY_MOVES),
            _ => (3, 0, Dtz::FIFTY_MOVES),
        };
        let value = (part.maps.get(map)).map_or(Some(&value), |it| it.get(usize::from(value)));
        let value = *value.ok_or_else(|| self.error(damaged("a distance has no meaning")))?;
        let is_rounded = part.flags & in_plies == 0;
        Ok(Some(Dtz {
            plies: (u32::from(value) << u8::from(is_rounded)) + 1 + beyond,
            is_rounded,
        }))
    }

    fn value(&self, position: &Position) -> io::Result<Option<(&Part, u16)>> {
        // Not kept open, since a program may hold fewer files than there are tables.
        let mut file = File::open(&self.path)?;
        let parts = match self.parts.get() {
            Some(parts) => parts,
            None => {
                let parts = self.read_parts(&file)?;
                self.parts.get_or_init(|| parts)
            }
        };

        // The file has the stronger side as White, and White to move if they are alike.
        let is_swapped = match self.material.is_symmetric() {
            true => position.side_to_move() == Colour::Black,
            false => Material::of(position) != parts[0].indexer.material(),
        };
        let mirrored = is_swapped.then(|| position.mirrored());
        let position = mirrored.as_ref().unwrap_or(position);
        let (side, sides) = (position.side_to_move().index(), self.sides());
        let part = &parts[parts[0].indexer.leading_file(position) * sides + side % sides];
        if self.metric == Metric::Dtz
            && usize::from(part.flags & BLACK_MOVES) != side
            && !self.material.is_symmetric()
        {
            return Ok(None);
        }
        let index = part.indexer.index(position);
        let index = index.ok_or_else(|| damaged("its men are in no order"))?;
        Ok(Some((part, part.values.get(&mut file, index)?)))
    }

    fn check(&self) -> io::Result<()> {
        let facts = self.path.metadata()?;
        if !facts.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        self.read_parts(&File::open(&self.path)?)?;
        if self.material.men() <= MOST_MEN_SUMMED
            && (facts.len() > MOST_BYTES_SUMMED || !checksum::holds(&std::fs::read(&self.path)?))
        {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(())
    }

    fn read_parts(&self, file: &File) -> io::Result<Vec<Part>> {
        let header = &mut BufReader::new(file);
        if header.read_u32::<LE>()? != self.metric.magic() {
            return Err(damaged("it does not begin as one"));
        }
        let indexers = self.read_indexers(header)?;
        align(header)?;
        let mut parts = Vec::new();
        for indexer in indexers {
            let flags = header.read_u8()?;
            let values = match (flags & CONSTANT, self.metric) {
                (0, _) => Values::Packed(Packed::read(header, indexer.size)?),
                (_, Metric::Wdl) => Values::Constant(header.read_u8()?.into()),
                (_, Metric::Dtz) => header.read_u8().map(|_| Values::Constant(0))?,
            };
            parts.push(Part {
                indexer,
                flags,
                values,
                maps: Vec::new(),
            });
        }
        if self.metric == Metric::Dtz {
            for part in parts.iter_mut().filter(|it| it.flags & HAS_MAPS != 0) {
                let is_wide = part.flags & WIDE_MAPS != 0;
                part.maps = io::Result::from_iter((0..4).map(|_| read_map(header, is_wide)))?;
            }
            align(header)?;
        }

        let end = lay_out(&mut parts, header.stream_position()?);
        if file.metadata()?.len() != end.next_multiple_of(ALIGNMENT) + checksum::BYTES as u64 {
            return Err(damaged("its header is that of a file of another length"));
        }
        Ok(parts)
    }

    /// Each byte has four bits for each side to move.
    fn read_indexers(&self, header: &mut impl Read) -> io::Result<Vec<Indexer>> {
        let with_pawns = self.material.sides_with_pawns();
        // Whether it has pawns and two sides, which its men tell too.
        header.read_u8()?;
        let mut indexers: Vec<Indexer> = Vec::new();
        for file in 0..if with_pawns > 0 { 4 } else { 1 } {
            let places = match with_pawns {
                2 => bytes(header)?,
                _ => [header.read_u8()?, 0],
            };
            let mut codes = vec![0; self.material.men()];
            header.read_exact(&mut codes)?;
            for side in 0..self.sides() {
                let half = |byte: u8| byte >> (4 * side) & 15;
                let men = Vec::from_iter(codes.iter().filter_map(|&code| man(half(code))));
                let material = Material::of_men(men.iter().copied());
                if material.stronger_first() != self.material {
                    return Err(damaged("its men are not those of its name"));
                }
                indexers.push(Indexer::new(men, places.map(half), file)?);
            }
        }
        Ok(indexers)
    }

    fn sides(&self) -> usize {
        1 + usize::from(self.metric == Metric::Wdl && !self.material.is_symmetric())
    }

    fn error(&self, cause: io::Error) -> TableError {
        TableError {
            path: self.path.clone(),
            cause: match cause.kind() {
                ErrorKind::UnexpectedEof => damaged("it is cut short"),
                _ => cause,
            },
        }
    }
}

fn man(code: u8) -> Option<Piece> {
    Some(Piece {
        colour: Colour::ALL[usize::from(code >> 3)],
        kind: Kind::new(code & 7)?,
    })
}

fn read_map(header: &mut (impl Read + Seek), is_wide: bool) -> io::Result<Vec<u16>> {
    if is_wide {
        align(header)?;
    }
    let mut next = || {
        header
            .read_uint::<LE>(1 + usize::from(is_wide))
            .map(|it| it as u16)
    };
    (0..next()?).map(|_| next()).collect()
}

/// Goes on to an even byte.
fn align(header: &mut (impl Read + Seek)) -> io::Result<()> {
    let odd = header.stream_position()? % 2;
    header.seek_relative(odd as i64)
}

/// Every part's index comes first, then their lists, then their blocks. Gives where those end.
fn lay_out(parts: &mut [Part], mut at: u64) -> u64 {
    for (section, alignment) in [1, 1, ALIGNMENT].into_iter().enumerate() {
        for part in parts.iter_mut() {
            if let Values::Packed(Packed { sections, .. }) = &mut part.values {
                sections[section].start = at.next_multiple_of(alignment);
                at = sections[section].start + sections[section].bytes;
            }
        }
    }
    at
}
