//! A network as a file. `docs/network.md` has the layout, which must open in every later release.

use std::path::Path;

use cellchess_platform::{FileKind, input};
use cellchess_protocol::job::layout::{EVAL_UNIT, MAX_WORTH};
use cellchess_protocol::network::Weights;
use cellchess_rules::Game;
use crc::{CRC_32_ISO_HDLC, Crc};

use super::version_1::{ROWS, Version1};
use super::{Network, NetworkError, Parameters, migration, rules_of};

const MAGIC: &[u8] = b"CELLNET\0";
const VERSION: u16 = 2;
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
/// Far more than any network takes, so that an endless file is not read for ever.
const MOST_BYTES: u64 = 1 << 20;

impl Network {
    /// What a new network may be written over.
    pub const FILE_KIND: FileKind = FileKind {
        name: "a network",
        recognises: |head| head.starts_with(MAGIC),
    };

    /// Reads a file that `cellchess train` wrote. It may be packed with Zstandard, and `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(&input::read(path, MOST_BYTES).map_err(NetworkError::Io)?)
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(found, due)| found == due) {
            return Err(NetworkError::NotANetwork);
        }
        let mut file = Fields(bytes);
        file.take(MAGIC.len())?;
        let version = u16::from_le_bytes(file.array()?);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (body, sum) = (file.counted()?, u32::from_le_bytes(file.array()?));
        if sum != CRC.checksum(body) {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        if !file.0.is_empty() {
            return Err(NetworkError::Damaged("it goes on after its end"));
        }
        match version {
            1 => read_version_1(Fields(body)).map(|(game, old)| Self {
                parameters: migration::widened(&game, &old),
                game,
                is_migrated: true,
            }),
            _ => read_body(Fields(body)),
        }
    }

    /// A name for the file of a network for `game`, which is the same in every release.
    pub fn file_name(game: &Game) -> String {
        format!("{:08x}.cellnet", CRC.checksum(&rules_of(game)))
    }

    /// The bytes of its file, in the latest version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = write_body(&self.game, &self.parameters);
        let sum = CRC.checksum(&body).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes(), &counted(&body), &sum].concat()
    }
}

fn write_body(game: &Game, it: &Parameters) -> Vec<u8> {
    let mut body = [
        counted(game.rule_file().as_bytes()),
        counted(it.teacher.as_bytes()),
    ]
    .concat();
    body.extend(it.material.iter().flat_map(|value| value.to_le_bytes()));
    body.extend(it.weights.to_bytes());
    body
}

fn read_body(mut body: Fields) -> Result<Network, NetworkError> {
    let ((game, teacher), mut material) = (body.game_and_teacher()?, [0; 6]);
    for value in &mut material {
        *value = i16::from_le_bytes(body.array()?);
    }
    let is_sound = |it: &Weights| {
        it.shape.size == game.size() && material.iter().all(|it| (0..=MAX_WORTH).contains(it))
    };
    let weights = Weights::from_bytes(body.0).filter(is_sound);
    let weights = weights.ok_or(NetworkError::Damaged("no core can hold its weights"))?;
    Ok(Network::trained(
        game,
        Parameters {
            weights,
            material,
            teacher,
        },
    ))
}

pub(super) fn read_version_1(mut body: Fields) -> Result<(Game, Version1), NetworkError> {
    let ([neurons @ (32 | 64)], tempo @ ..1024) =
        (body.array()?, u16::from_le_bytes(body.array()?))
    else {
        return Err(NetworkError::Damaged("no core has its width and its tempo"));
    };
    // Six margins of a search that is gone.
    body.take(12)?;
    let (game, teacher) = body.game_and_teacher()?;
    let (mut material, mut linear) = ([0; 6], vec![0; ROWS]);
    for value in material.iter_mut().chain(&mut linear) {
        *value = i16::from_le_bytes(body.array()?);
        if !(-MAX_WORTH..=MAX_WORTH).contains(value) || *value % EVAL_UNIT != 0 {
            return Err(NetworkError::Damaged("no core can hold one of its values"));
        }
    }
    let neurons = usize::from(neurons);
    let weights = body.take(2 * ROWS * neurons)?;
    let old = Version1 {
        neurons,
        tempo,
        weights: weights.iter().map(|&byte| byte as i8).collect(),
        linear,
        material,
        teacher,
    };
    Ok((game, old))
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

/// What is left to read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    fn game_and_teacher(&mut self) -> Result<(Game, String), NetworkError> {
        let game = Game::from_rule_file(&String::from_utf8_lossy(self.counted()?));
        let game = game.map_err(|_| NetworkError::Damaged("its rules cannot be read"))?;
        let teacher = String::from_utf8_lossy(self.counted()?).into_owned();
        Ok((game, teacher))
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..length).ok_or(NetworkError::Cut)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], NetworkError> {
        self.take(N)?.try_into().map_err(|_| NetworkError::Cut)
    }

    fn counted(&mut self) -> Result<&'a [u8], NetworkError> {
        let length = u32::from_le_bytes(self.array()?);
        self.take(length as usize)
    }
}
