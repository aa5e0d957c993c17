//! The checksum that ends a Syzygy file.
//!
//! Each 16 MiB has a digest by CityHashCrc256, as Google defined it in version 1.0.3, and the
//! checksum is the CityHash128 of those. No crate has the first of the two.

use std::array::from_fn;
use std::num::Wrapping;

use crc::{CRC_32_ISCSI, Crc, Table};

type Word = Wrapping<u64>;

pub(crate) const BYTES: usize = 16;
const PART: usize = 1 << 24;
/// A step takes a word into each of five lanes, and a round is six steps.
const STEP: usize = 40;
const ROUND: usize = 6 * STEP;
const ROTATIONS: [u32; 5] = [41, 27, 41, 33, 25];
const PRIME: Word = Wrapping(0xc3a5_c85c_97cb_3127);
static CASTAGNOLI: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISCSI);

/// Whether a whole file, of 448 MiB at most, ends in the checksum of the rest.
pub(crate) fn holds(file: &[u8]) -> bool {
    let Some((body, stated)) = file.split_last_chunk::<BYTES>() else {
        return false;
    };
    let digests = body.chunks(PART).flat_map(digest);
    let digests = Vec::from_iter(digests.flat_map(|word| word.0.to_le_bytes()));
    cityhash_rs::cityhash_103_128(&digests)
        .rotate_left(64)
        .to_le_bytes()
        == *stated
}

fn digest(part: &[u8]) -> [Word; 4] {
    match part.len() {
        ROUND.. => Lanes::digest(part, 0),
        short => Lanes::digest(&[part, &[0; ROUND][short..]].concat(), !(short as u32)),
    }
}

struct Lanes {
    /// The words move down a lane with each step, and round again through the sixth.
    words: [Word; 6],
    crcs: [u32; 5],
}

impl Lanes {
    fn digest(bytes: &[u8], seed: u32) -> [Word; 4] {
        let (length, at) = (Wrapping(bytes.len() as u64), |offset| {
            word(&bytes[offset..])
        });
        let opening = [fold(at(96) + PRIME, length), at(120) * PRIME + length];
        let mut lanes = Self {
            words: [
                at(56) + PRIME,
                at(96) + PRIME,
                opening[0],
                opening[1],
                at(184) + Wrapping(seed.into()),
                opening[0] + opening[1],
            ],
            crcs: [seed, 0, 0, 0, 0],
        };
        let steps_in_rounds = bytes.len() / ROUND * (ROUND / STEP);
        for (index, step) in bytes.chunks_exact(STEP).enumerate() {
            lanes.step(step, index < steps_in_rounds && index % 2 == 0);
        }
        if !bytes.len().is_multiple_of(STEP) {
            lanes.step(&bytes[bytes.len() - STEP..], false);
        }
        lanes.finish(opening)
    }

    /// A light step leaves the multiplication out.
    fn step(&mut self, bytes: &[u8], is_light: bool) {
        let factor = if is_light { Wrapping(1) } else { PRIME };
        self.words.rotate_left(1);
        for (lane, rotation) in ROTATIONS.into_iter().enumerate() {
            let turned = self.words[lane]
                .0
                .rotate_right(rotation ^ u32::from(is_light));
            self.words[lane] = Wrapping(turned) * factor + word(&bytes[8 * lane..]);
            // The hash takes the bare register, without the reflection and inversion of a whole CRC.
            let mut crc = CASTAGNOLI.digest_with_initial(self.crcs[lane].reverse_bits());
            crc.update(&self.words[lane].0.to_le_bytes());
            self.crcs[lane] = !crc.finalize();
        }
    }

    fn finish(self, opening: [Word; 2]) -> [Word; 4] {
        let (words, crcs): (_, [Word; 5]) =
            (self.words, from_fn(|lane| Wrapping(self.crcs[lane].into())));
        let pairs = [crcs[2] + (crcs[1] << 32), crcs[4] + (crcs[3] << 32)];
        let inner = [
            fold(words[0], pairs[1]),
            words[1] + pairs[0],
            fold(words[2], crcs[0]) + crcs[3],
            fold(words[3], words[4] + opening[0]),
            pairs[1] + words[4],
            crcs[3] + fold(pairs[0], words[5]),
        ];
        let outer = [
            fold(inner[0], inner[3]) + inner[4],
            fold(inner[1], inner[2]) + inner[0],
            fold(inner[4], inner[5]) + inner[2],
        ];
        let stir = |word: Word| shift_mix(word * PRIME) * PRIME;
        let second = stir(inner[0] + outer[2]) + inner[1];
        let third = stir(second) + inner[2];
        let rises = [
            outer.iter().sum::<Word>() + pairs[0],
            second + opening[1],
            third,
            stir(third + outer[0]),
        ];
        from_fn(|last| rises[..=last].iter().sum())
    }
}

fn word(bytes: &[u8]) -> Word {
    Wrapping(u64::from_le_bytes(from_fn(|index| bytes[index])))
}

fn shift_mix(word: Word) -> Word {
    word ^ word >> 47
}

/// Two words into one.
fn fold(low: Word, high: Word) -> Word {
    let mix = |word: Word| shift_mix(word * Wrapping(0x9ddf_ea08_eb38_2d69));
    mix(high ^ mix(low ^ high)) * Wrapping(0x9ddf_ea08_eb38_2d69)
}
