//! The compressed values of one part of a table.
//!
//! A *symbol* stands for a value, or for a pair of symbols. Symbols are packed into blocks in a
//! canonical Huffman code. A list gives the values in each block, and a sparse index says where
//! the middle of each *span* of values lies.

use std::io::{self, Read, Seek, SeekFrom};

use byteorder::{LE, ReadBytesExt};

use crate::damaged;

/// In place of the right half of a pair.
const IS_VALUE: u16 = 0xfff;
const LONGEST_CODE: u8 = 32;
const INDEX_ENTRY_BYTES: u64 = 6;

pub(crate) enum Values {
    Constant(u16),
    Packed(Packed),
}

pub(crate) struct Packed {
    block_bytes: u64,
    span: u64,
    shortest_code: u8,
    /// By length, from the shortest: the lowest code, and its symbol.
    lowest: Vec<(u64, u16)>,
    pairs: Vec<[u16; 2]>,
    /// By symbol: how many values it stands for.
    lengths: Vec<u32>,
    /// The sparse index, the list and the blocks.
    pub sections: [Section; 3],
}

/// A run of bytes in the file.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub start: u64,
    pub bytes: u64,
}

impl Values {
    /// The value at `index`.
    pub fn get(&self, file: &mut (impl Read + Seek), index: u64) -> io::Result<u16> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Packed(packed) => {
                let (block, offset) = packed.locate(file, index)?;
                let mut bytes = vec![0; packed.block_bytes as usize];
                packed.sections[2].seek(file, block * packed.block_bytes)?;
                file.read_exact(&mut bytes)?;
                let value = packed.unpack(&bytes, offset);
                value.ok_or_else(|| damaged("a block does not decode"))
            }
        }
    }
}

impl Packed {
    /// Reads the code of `size` values. Where its sections start is for the table to say.
    pub fn read(header: &mut impl Read, size: u64) -> io::Result<Self> {
        let [block_bits, span_bits, padding] = bytes(header)?;
        let blocks = u64::from(header.read_u32::<LE>()?);
        let [longest, shortest] = bytes(header)?;
        if block_bits > 16 || span_bits > 32 || shortest == 0 {
            return Err(damaged("no table has blocks of its size"));
        }
        if !(shortest..=LONGEST_CODE).contains(&longest) {
            return Err(damaged("no table has codes of its length"));
        }
        let mut first_symbols = vec![0; usize::from(longest - shortest) + 1];
        header.read_u16_into::<LE>(&mut first_symbols)?;
        let symbols = header.read_u16::<LE>()?;
        let pair = |_| (header.read_u24::<LE>()).map(|it| [it as u16 & 0xfff, (it >> 12) as u16]);
        let pairs = io::Result::<Vec<_>>::from_iter((0..symbols).map(pair))?;
        if symbols % 2 == 1 {
            header.read_u8()?;
        }

        let (block_bytes, span) = (1 << block_bits, 1 << span_bits);
        let sections = [
            size.div_ceil(span) * INDEX_ENTRY_BYTES,
            (blocks + u64::from(padding)) * 2,
            blocks * block_bytes,
        ];
        Ok(Self {
            block_bytes,
            span,
            shortest_code: shortest,
            lowest: lowest_codes(&first_symbols).ok_or_else(|| damaged("its code is no code"))?,
            lengths: lengths(&pairs).ok_or_else(|| damaged("a symbol has no meaning"))?,
            pairs,
            sections: sections.map(|bytes| Section { start: 0, bytes }),
        })
    }

    /// The block that holds `index`, and how many of its values come before.
    fn locate(&self, file: &mut (impl Read + Seek), index: u64) -> io::Result<(u64, u32)> {
        let [sparse_index, list, _] = self.sections;
        sparse_index.seek(file, index / self.span * INDEX_ENTRY_BYTES)?;
        let mut block = u64::from(file.read_u32::<LE>()?);
        let mut offset = i64::from(file.read_u16::<LE>()?);
        offset += (index % self.span) as i64 - (self.span / 2) as i64;

        let mut values_in = |block: u64| {
            list.seek(file, block.saturating_mul(2))?;
            file.read_u16::<LE>().map(|last| i64::from(last) + 1)
        };
        while offset < 0 {
            block = block.wrapping_sub(1);
            offset += values_in(block)?;
        }
        loop {
            match values_in(block)? {
                values if offset < values => return Ok((block, offset as u32)),
                values => (block, offset) = (block + 1, offset - values),
            }
        }
    }

    fn unpack(&self, block: &[u8], mut offset: u32) -> Option<u16> {
        let mut bits = block
            .iter()
            .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
        let mut symbol = self.next_symbol(&mut bits)?;
        while let Some(rest) = offset.checked_sub(*self.lengths.get(symbol)?) {
            (offset, symbol) = (rest, self.next_symbol(&mut bits)?);
        }
        loop {
            let [left, right] = self.pairs[symbol];
            if right == IS_VALUE {
                return Some(left);
            }
            (offset, symbol) = match offset.checked_sub(self.lengths[usize::from(left)]) {
                Some(rest) => (rest, right.into()),
                None => (offset, left.into()),
            };
        }
    }

    fn next_symbol(&self, bits: &mut impl Iterator<Item = u8>) -> Option<usize> {
        let append = |code: u64, bit: u8| code << 1 | u64::from(bit);
        let mut code = bits
            .take(usize::from(self.shortest_code) - 1)
            .fold(0, append);
        for &(lowest, symbol) in &self.lowest {
            code = append(code, bits.next()?);
            if let Some(above) = code.checked_sub(lowest) {
                return Some(usize::from(symbol) + above as usize);
            }
        }
        None
    }
}

impl Section {
    fn seek(self, file: &mut impl Seek, offset: u64) -> io::Result<()> {
        if offset >= self.bytes {
            return Err(damaged("its index points outside it"));
        }
        file.seek(SeekFrom::Start(self.start + offset)).map(drop)
    }
}

pub(crate) fn bytes<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// The longest codes start at zero, and each shorter length carries on where they end.
fn lowest_codes(first_symbols: &[u16]) -> Option<Vec<(u64, u16)>> {
    let mut lowest = Vec::from_iter(first_symbols.iter().map(|&symbol| (0, symbol)));
    for longer in (1..lowest.len()).rev() {
        let count = first_symbols[longer - 1].checked_sub(first_symbols[longer])?;
        lowest[longer - 1].0 = (lowest[longer].0 + u64::from(count)) / 2;
    }
    Some(lowest)
}

/// None if a symbol holds one that does not exist, or itself.
fn lengths(pairs: &[[u16; 2]]) -> Option<Vec<u32>> {
    /// No symbol stands for more values, so none is nested deeper.
    const MOST: u32 = 256;
    fn length(pairs: &[[u16; 2]], known: &mut [u32], symbol: u16, depth: u32) -> Option<u32> {
        let [left, right] = *pairs.get(usize::from(symbol)).filter(|_| depth < MOST)?;
        let values = match known[usize::from(symbol)] {
            0 if right == IS_VALUE => 1,
            0 => length(pairs, known, left, depth + 1)?.checked_add(length(
                pairs,
                known,
                right,
                depth + 1,
            )?)?,
            values => values,
        };
        known[usize::from(symbol)] = values;
        Some(values)
    }
    let mut known = vec![0; pairs.len()];
    let symbols = 0..pairs.len() as u16;
    symbols.map(|it| length(pairs, &mut known, it, 0)).collect()
}
