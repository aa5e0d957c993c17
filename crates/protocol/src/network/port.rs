//! The table addresses through which a network is loaded.
//!
//! The hardware shifts each word along a chain as long as a line of its weights, so a line's words
//! go in their order, and all of them. Any line may be left out.

use super::{BUCKETS, ROWS, Shape, Weights, beats, columns};

/// Two words for each bucket's output bias, the low half first.
pub const OUTPUT_BIASES: u16 = 0x5e0;
/// The board's last rank, and its men a bucket from bit 4; bit 8 if it mirrors, and 9 if it turns.
pub const SHAPE: u16 = 0x5f0;
/// A word for each neuron.
pub const BIASES: u16 = 0x600;
/// This word names a line of output weights: a bucket, and in its low four bits a beat.
pub const OUTPUT_LINE: u16 = OUTPUTS - 1;
/// For each column, the mover's weight and then the other side's.
pub const OUTPUTS: u16 = 0x900;
/// This word names a row, by a man's code and below that its square. Its linear weight follows.
pub const ROW_LINE: u16 = LINEAR - 1;
pub const LINEAR: u16 = ROW - 1;
/// A word for each two neurons.
pub const ROW: u16 = 0xb00;

/// The line of a row. The kinds run from 1 to 6, and the other lines stay zero.
pub const fn row_line(row: usize) -> usize {
    row + 64 + 128 * (row / (ROWS / 2))
}

impl Weights {
    /// The same network with silent neurons added, for a fabric of that `width`.
    pub fn widened(&self, width: usize) -> Self {
        fn copy<T: Copy>(old: &[T], new: &mut [T], widths: [usize; 2]) {
            for (old, new) in old.chunks(widths[0]).zip(new.chunks_mut(widths[1])) {
                new[..old.len()].copy_from_slice(old);
            }
        }
        let widths = [self.shape.width, width];
        let mut new = Self::zero(Shape {
            width,
            ..self.shape
        });
        copy(&self.rows, &mut new.rows, widths);
        copy(&self.biases, &mut new.biases, widths);
        copy(&self.outputs, &mut new.outputs, widths);
        (new.linear, new.output_biases) = (self.linear.clone(), self.output_biases.clone());
        new
    }

    /// The addresses and words that load it into a fabric of its own width, in order.
    pub fn writes(&self) -> Vec<(u16, u16)> {
        self.writes_of(0..ROWS)
    }

    /// The same with only some `rows`.
    pub fn writes_of(&self, rows: impl IntoIterator<Item = usize>) -> Vec<(u16, u16)> {
        let mut writes = self.register_writes();
        for line in self.output_lines() {
            writes.push((OUTPUT_LINE, line as u16));
            writes.extend((OUTPUTS..).zip(self.output_line(line).map(|it| it as u16)));
        }
        for row in rows {
            writes.push((ROW_LINE, row_line(row) as u16));
            writes.push((LINEAR, self.linear[row] as u16));
            let pairs = self.row(row).as_chunks::<2>().0.iter();
            writes.extend((ROW..).zip(pairs.map(|it| u16::from_le_bytes(it.map(|it| it as u8)))));
        }
        writes
    }

    /// Those for the few numbers that are not in block RAM.
    pub fn register_writes(&self) -> Vec<(u16, u16)> {
        let it = self.shape;
        let flags = u16::from(it.mirrors) | u16::from(it.turns) << 1;
        let shape = u16::from(it.size - 1) | u16::from(it.men_a_bucket) << 4 | flags << 8;
        let halves = |bias: &i32| [*bias as u16, (bias >> 16) as u16];
        let output_biases = self.output_biases.iter().flat_map(halves);
        let biases = (BIASES..).zip(self.biases.iter().map(|&it| it as u16));
        let first = (OUTPUT_BIASES..).zip(output_biases.chain([shape]));
        first.chain(biases).collect()
    }

    /// The names of its lines of output weights.
    pub fn output_lines(&self) -> impl Iterator<Item = usize> + use<> {
        let beats = beats(self.shape.width);
        (0..BUCKETS).flat_map(move |bucket| (16 * bucket..).take(beats))
    }

    /// The weights of one of those.
    pub fn output_line(&self, line: usize) -> impl Iterator<Item = i16> {
        let places = 0..2 * columns(self.shape.width);
        places.map(move |place| self.outputs[self.output_index(line, place)])
    }

    fn output_index(&self, line: usize, place: usize) -> usize {
        let width = self.shape.width;
        (2 * (line / 16) + place % 2) * width + place / 2 * beats(width) + line % 16
    }
}

/// Gathers a network from its words, as the twin does.
pub struct Receiver {
    pub weights: Weights,
    line: usize,
}

impl Receiver {
    /// That of a fabric which has just powered up.
    pub fn new(width: usize) -> Self {
        let shape = Shape {
            width,
            size: 8,
            mirrors: false,
            turns: false,
            men_a_bucket: 1,
        };
        Self {
            weights: Weights::zero(shape),
            line: 0,
        }
    }

    /// A word that belongs nowhere is dropped.
    pub fn write(&mut self, address: u16, word: u16) -> Option<()> {
        let (it, line) = (&mut self.weights, self.line);
        let (width, after) = (it.shape.width, |port: u16| usize::from(address - port));
        let row = line.checked_sub(64 + 128 * (line / 512));
        match address {
            OUTPUT_LINE | ROW_LINE => self.line = word.into(),
            LINEAR => *it.linear.get_mut(row?)? = word as i16,
            ROW.. => {
                let pair = it.rows.get_mut(row? * width + 2 * after(ROW)..)?;
                *pair.first_chunk_mut()? = word.to_le_bytes().map(|it| it as i8);
            }
            OUTPUTS.. => {
                let index = it.output_index(line, after(OUTPUTS));
                *it.outputs.get_mut(index)? = word as i16;
            }
            BIASES.. => *it.biases.get_mut(after(BIASES))? = word as i16,
            SHAPE.. => {
                it.shape.size = word as u8 % 8 + 1;
                it.shape.men_a_bucket = (word as u8 >> 4).max(1);
                (it.shape.mirrors, it.shape.turns) = (word >> 8 & 1 == 1, word >> 9 & 1 == 1);
            }
            OUTPUT_BIASES.. => {
                let bias = &mut it.output_biases[after(OUTPUT_BIASES) / 2];
                *bias = (*bias as u32 >> 16 | u32::from(word) << 16) as i32;
            }
            _ => {}
        }
        Some(())
    }
}
