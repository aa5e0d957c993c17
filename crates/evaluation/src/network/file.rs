//! A network as a file. `docs/network.md` has the layout, which must open in every later release.

use std::path::Path;

use cellchess_platform::{FileKind, input};
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{EVAL_UNIT, MARGIN_BITS, MAX_WORTH, ROWS};
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::policy::Margins;
use cellchess_protocol::second::network::Weights;
use cellchess_rules::Game;
use crc::{CRC_32_ISO_HDLC, Crc};

use super::{Network, NetworkError, Parameters, Wide, rules_of};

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
            1 => read_narrow(Fields(body)),
            _ => read_wide(Fields(body)),
        }
    }

    /// A name for the file of a network for `game`, which is the same in every release.
    pub fn file_name(game: &Game) -> String {
        format!("{:08x}.cellnet", CRC.checksum(&rules_of(game)))
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (version, body): (u16, _) = match &self.parameters {
            Some(parameters) => (1, write_narrow(&self.game, parameters)),
            None => (VERSION, write_wide(&self.game, self.wide())),
        };
        let sum = CRC.checksum(&body).to_le_bytes();
        [MAGIC, &version.to_le_bytes(), &counted(&body), &sum].concat()
    }
}

fn write_wide(game: &Game, it: &Wide) -> Vec<u8> {
    let mut body = [
        counted(game.rule_file().as_bytes()),
        counted(it.teacher.as_bytes()),
    ]
    .concat();
    body.extend(it.material.iter().flat_map(|value| value.to_le_bytes()));
    body.extend(it.weights.to_bytes());
    body
}

fn read_wide(mut body: Fields) -> Result<Network, NetworkError> {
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
        Wide {
            weights,
            material,
            teacher,
        },
    ))
}

fn write_narrow(game: &Game, it: &Parameters) -> Vec<u8> {
    let neurons = it.evaluator.neurons();
    let mut body = vec![neurons as u8];
    let Margins {
        tempo,
        reverse_futility,
        futility,
    } = it.margins;
    let margins = [tempo].into_iter().chain(reverse_futility).chain(futility);
    body.extend(margins.flat_map(u16::to_le_bytes));
    body.extend(counted(game.rule_file().as_bytes()));
    body.extend(counted(it.teacher.as_bytes()));
    let values = it.material.iter().chain(it.linear.iter());
    body.extend(values.flat_map(|value| value.to_le_bytes()));
    let weights = it
        .weights
        .0
        .as_flattened()
        .iter()
        .flat_map(|it| &it[..neurons]);
    body.extend(weights.map(|&weight| weight as u8));
    body
}

fn read_narrow(mut body: Fields) -> Result<Network, NetworkError> {
    let [neurons] = body.array()?;
    let mut words = [0; 7];
    for word in &mut words {
        *word = u16::from_le_bytes(body.array()?);
        if *word >> MARGIN_BITS != 0 {
            return Err(NetworkError::Damaged("no core can hold one of its margins"));
        }
    }
    let margins = Margins {
        tempo: words[0],
        reverse_futility: [words[1], words[2], words[3], words[4]],
        futility: [words[5], words[6]],
    };
    let evaluator = Evaluator::with_neurons(neurons.into()).filter(|_| neurons > 0);
    let evaluator = evaluator.ok_or(NetworkError::Damaged("no core has its width"))?;
    let (game, teacher) = body.game_and_teacher()?;
    let (mut material, mut linear) = ([0; 6], Box::new([0; ROWS]));
    for value in material.iter_mut().chain(linear.iter_mut()) {
        *value = i16::from_le_bytes(body.array()?);
        if !(-MAX_WORTH..=MAX_WORTH).contains(value) || *value % EVAL_UNIT != 0 {
            return Err(NetworkError::Damaged("no core can hold one of its values"));
        }
    }
    // Any byte will do as a weight: the sum of 64 of them fits an accumulator.
    let mut weights = NeuronWeights::default();
    for half in weights.0.as_flattened_mut() {
        let bytes = body.take(neurons.into())?;
        (half.iter_mut().zip(bytes)).for_each(|(weight, &byte)| *weight = byte as i8);
    }
    let parameters = Parameters {
        evaluator,
        weights,
        linear,
        material,
        margins,
        teacher,
    };
    Ok(Network::new(game, parameters))
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

/// What is left to read.
struct Fields<'a>(&'a [u8]);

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
