use std::collections::BTreeMap;

use rust_hdl::prelude::*;

use crate::parts::{BlockRam, Setting, inputs, some};

/// Lines of many weights of so many `BITS`, all read at once. Each block RAM's `WORD` has `PACKED` of them.
///
/// A line is loaded by shifting its weights along a chain, so the first ends at place 0.
#[derive(LogicBlock, Default)]
pub(super) struct WeightRam<
    const BITS: usize,
    const PACKED: usize,
    const WORD: usize,
    const LINE_BITS: usize,
> {
    pub clock: Signal<In, Clock>,
    pub shifts: Signal<In, Bit>,
    pub weight_in: Signal<In, Bits<BITS>>,
    pub write_line: Signal<In, Bits<LINE_BITS>>,
    pub read_line: Signal<In, Bits<LINE_BITS>>,
    /// Two cycles later.
    pub weights: Vec<Signal<Out, Bits<BITS>>>,

    chain: Vec<DFF<Bits<BITS>>>,
    has_shifted: DFF<Bit>,
    late_line: DFF<Bits<LINE_BITS>>,
    memories: Vec<BlockRam<Bits<WORD>, LINE_BITS>>,

    weight_bits: Setting<Bits<4>>,
    passed_on: Signal<Local, Bits<BITS>>,
    word: Signal<Local, Bits<WORD>>,
    /// By place, with room to fill the last word.
    loaded: Vec<Signal<Local, Bits<BITS>>>,
    read: Vec<Signal<Local, Bits<BITS>>>,
}

inputs!([const BITS: usize, const PACKED: usize, const WORD: usize, const LINE_BITS: usize] for
    WeightRam<BITS, PACKED, WORD, LINE_BITS>: clock, shifts, weight_in, write_line, read_line);

impl<const BITS: usize, const PACKED: usize, const WORD: usize, const LINE_BITS: usize>
    WeightRam<BITS, PACKED, WORD, LINE_BITS>
{
    /// One for so many `places`, which powers up with these `lines`, each with its number.
    pub fn new(places: usize, lines: impl Iterator<Item = (usize, Vec<u16>)>) -> Self {
        let mut contents = vec![BTreeMap::new(); places.div_ceil(PACKED)];
        for (line, weights) in lines {
            for (words, weights) in contents.iter_mut().zip(weights.chunks(PACKED)) {
                let pack =
                    |word: u128, &weight: &u16| (word << BITS) | (u128::from(weight) % (1 << BITS));
                words.insert(line.to_bits(), weights.iter().rfold(0, pack).to_bits());
            }
        }
        Self {
            weights: some(places),
            chain: some(places),
            weight_bits: BITS.to_bits().into(),
            loaded: some(PACKED * contents.len()),
            read: some(PACKED * contents.len()),
            memories: contents.into_iter().map(BlockRam::holding).collect(),
            ..Self::default()
        }
    }
}

impl<const BITS: usize, const PACKED: usize, const WORD: usize, const LINE_BITS: usize> Logic
    for WeightRam<BITS, PACKED, WORD, LINE_BITS>
{
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, has_shifted, late_line);
        self.has_shifted.d.next = self.shifts.val();
        self.late_line.d.next = self.write_line.val();
        for i in 0..self.loaded.len() {
            self.loaded[i].next = 0.into();
        }
        // A loop's bound is the one place where a kernel can name a length or a constant.
        self.passed_on.next = self.weight_in.val();
        for last in (self.chain.len() - 1)..self.chain.len() {
            for i in 0..self.chain.len() {
                self.chain[last - i].clock.next = self.clock.val();
                self.chain[last - i].d.next = self.chain[last - i].q.val();
                if self.shifts.val() {
                    self.chain[last - i].d.next = self.passed_on.val();
                }
                self.passed_on.next = self.chain[last - i].q.val();
                self.loaded[last - i].next = self.chain[last - i].q.val();
            }
        }

        // The line is written after every shift, and is whole after the last.
        for count in PACKED..(PACKED + 1) {
            for width in BITS..(BITS + 1) {
                for i in 0..self.memories.len() {
                    self.word.next = 0.into();
                    for j in 0..PACKED {
                        self.passed_on.next = self.loaded[count * i + count - 1 - j].val();
                        self.word.next = (self.word.val() << self.weight_bits.val())
                            | bit_cast::<WORD, BITS>(self.passed_on.val());
                        self.read[count * i + j].next =
                            self.memories[i].read_data.val().get_bits::<BITS>(width * j);
                    }
                    self.memories[i].clock.next = self.clock.val();
                    self.memories[i].write_enable.next = self.has_shifted.q.val();
                    self.memories[i].write_address.next = self.late_line.q.val();
                    self.memories[i].write_data.next = self.word.val();
                    self.memories[i].read_address.next = self.read_line.val();
                }
            }
        }
        for i in 0..self.weights.len() {
            self.weights[i].next = self.read[i].val();
        }
    }
}
