//! Stockfish's own network, which it writes out when asked, run by the crate `nnue-rs`.

use std::path::{Path, absolute};
use std::process::{Command, Stdio};

use cellchess_rules::{Colour, Kind, Position, Square};
use cellchess_uci_client::Client;
use fastrand::Rng;
use nnue_rs::{Color, PieceKind};

use super::lines::PATIENCE;
use super::quiet::is_quiet;
use crate::sample::Sample;

/// From each position of a game there are so many walks, each of so many random moves.
const WALKS: usize = 6;
const STEPS: std::ops::RangeInclusive<usize> = 2..=5;
/// One step in so many is a capture, if there is any.
const CAPTURES: u32 = 4;

pub struct Nnue {
    network: nnue_rs::Network,
    /// The engine's centipawns in one of the network's units.
    scale: f32,
}

impl Nnue {
    /// None if this release cannot export its network, or the crate cannot read it.
    pub fn export(program: &Path) -> Option<Self> {
        // Stockfish takes a file's name up to the first space, so it is run where the file goes.
        let folder = tempfile::tempdir().ok()?;
        let is_on_path = program.parent() == Some(Path::new(""));
        let mut command = Command::new(if is_on_path {
            program.into()
        } else {
            absolute(program).ok()?
        });
        command.current_dir(&folder).stderr(Stdio::null());
        let mut engine = Client::start(command, PATIENCE).ok()?;
        engine
            .ask("export_net teacher.nnue\nisready", "readyok")
            .ok()?;
        let bytes = std::fs::read(folder.path().join("teacher.nnue")).ok()?;
        let network = nnue_rs::Network::from_bytes(&bytes).ok();
        let network = network.or_else(|| nnue_rs::Network::from_bytes(&packed(&bytes)?).ok())?;
        Some(Self {
            network,
            scale: 1.0,
        })
    }

    /// With the scale that fits the engine's own `scores` for White. None if no scale does.
    pub fn scaled_like(self, scores: &[(Position, f32)]) -> Option<Self> {
        // Where a game is decided, the engine may not use its network.
        let open = scores.iter().filter(|it| it.1.abs() < 400.0);
        let (mut ours, mut both, mut theirs) = (0.0, 0.0, 0.0);
        for (position, score) in open {
            let own = self.score(position);
            (ours, both, theirs) = (ours + own * own, both + own * score, theirs + score * score);
        }
        let (correlation, scale) = (both / f32::sqrt(ours * theirs), both / ours);
        (correlation > 0.9).then_some(Self { scale, ..self })
    }

    pub fn label(&self, position: &Position) -> Sample {
        Sample::scored(position, self.score(position))
    }

    pub fn label_walks(&self, start: &Position, random: &mut Rng, samples: &mut Vec<Sample>) {
        let (network, first_moves) = (&self.network, start.legal_moves());
        let root = network.accumulator(&Seen(start));
        let [mut sums, mut next_sums] = [(); 2].map(|()| network.empty_accumulator());
        for _ in 0..WALKS {
            let (mut at, mut moves) = (start.clone(), first_moves.clone());
            for step in 0..random.usize(STEPS) {
                if step > 0 {
                    moves = at.legal_moves();
                }
                let takes = random.u32(..CAPTURES) == 0;
                let captures = moves.iter().filter(|&&mv| takes && at.is_capture(mv));
                let Some(&mv) = random
                    .choice(Vec::from_iter(captures))
                    .or(random.choice(&moves))
                else {
                    break;
                };
                let (next, before) = (at.after(mv), if step == 0 { &root } else { &sums });
                network.update(&Seen(&at), &Seen(&next), before, &mut next_sums);
                std::mem::swap(&mut sums, &mut next_sums);
                at = next;
                if is_quiet(&at) {
                    let score = network.evaluate_accumulator(&sums, color(at.side_to_move()));
                    samples.push(Sample::scored(&at, self.for_white(&at, score)));
                }
            }
        }
    }

    fn score(&self, position: &Position) -> f32 {
        self.for_white(position, self.network.evaluate(&Seen(position)))
    }

    fn for_white(&self, position: &Position, for_mover: i32) -> f32 {
        self.scale * for_mover as f32 * f32::from(position.side_to_move().forward())
    }
}

/// The file of release 15, with the three arrays of its first layer in LEB128 as later ones have them.
fn packed(file: &[u8]) -> Option<Vec<u8>> {
    const FEATURES: usize = 22_528;
    const FEATURES_HASH: u32 = 0x7f23_4cb8;
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let header = 16 + word(8)? as usize;
    let width = (word(header - 4)? ^ FEATURES_HASH) as usize / 2;
    let (header, mut rest) = file.split_at(header);
    let mut packed = header.to_vec();
    for (count, bytes) in [(width, 2), (width * FEATURES, 2), (8 * FEATURES, 4)] {
        let mut array = Vec::new();
        for number in rest.split_off(..count * bytes)?.chunks(bytes) {
            let number = match *number {
                [low, high] => i16::from_le_bytes([low, high]).into(),
                _ => i32::from_le_bytes(*number.first_chunk()?).into(),
            };
            leb128::write::signed(&mut array, number).ok()?;
        }
        packed.extend(
            [
                b"COMPRESSED_LEB128",
                &(array.len() as u32).to_le_bytes()[..],
                &array,
            ]
            .concat(),
        );
    }
    Some([&packed, rest].concat())
}

/// A position as the crate reads it.
struct Seen<'a>(&'a Position);

fn color(colour: Colour) -> Color {
    [Color::White, Color::Black][colour.index()]
}

impl nnue_rs::Board for Seen<'_> {
    fn side_to_move(&self) -> Color {
        color(self.0.side_to_move())
    }

    fn king_square(&self, side: Color) -> u8 {
        self.0
            .king(Colour::ALL[usize::from(side == Color::Black)])
            .index() as u8
    }

    fn for_each_piece(&self, tell: &mut dyn FnMut(u8, nnue_rs::Piece)) {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        for colour in Colour::ALL {
            for (ours, theirs) in Kind::ALL
                .into_iter()
                .zip([Pawn, Knight, Bishop, Rook, Queen, King])
            {
                for square in Square::each(self.0.pieces(colour, ours)) {
                    tell(
                        square.index() as u8,
                        nnue_rs::Piece::new(color(colour), theirs),
                    );
                }
            }
        }
    }
}
