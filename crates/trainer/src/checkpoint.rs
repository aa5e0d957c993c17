//! The work so far, on disk, so that an interruption loses only seconds.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cellchess_platform::Replacement;
use serde::{Deserialize, Serialize};

use crate::fit::Model;
use crate::sample::Sample;

const SAMPLES: &str = "positions.bin";
const STATE: &str = "state.json";

/// How far a training has got.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    /// The rules and the teacher. Samples of any other source are of no use.
    pub source: String,
    pub samples: u64,
    /// The rounds of games so far, each of which has its own seed.
    pub rounds: u64,
    /// The width and the effort. Under others the stages start again, with the same samples.
    pub settings: String,
    pub stage: usize,
    pub seconds: f64,
    /// When this stage began, and its batches or pairs of games since.
    pub stage_began: f64,
    pub steps: u64,
    pub points: f32,
    /// A hash of the network that those points were won against.
    #[serde(default)]
    pub opponent: u64,
    /// None before the first fit.
    #[serde(rename = "wide_model")]
    pub model: Option<Model>,
}

pub struct Checkpoint {
    folder: PathBuf,
    /// Locked, so that a folder has one training at a time.
    file: File,
    saved: usize,
}

impl Checkpoint {
    /// Opens `folder`, and gives what it holds from `source`.
    pub fn open(folder: &Path, source: &str) -> Result<(Self, State, Vec<Sample>)> {
        fs::create_dir_all(folder)?;
        let is_there = |name| folder.join(name).metadata().is_ok_and(|it| it.len() > 0);
        ensure!(
            is_there(STATE) || !is_there(SAMPLES),
            "it has a {SAMPLES} that is no training's"
        );
        let mut options = File::options();
        let options = options.read(true).write(true).create(true).truncate(false);
        let file = options.open(folder.join(SAMPLES))?;
        ensure!(file.try_lock().is_ok(), "another training is using it");
        let state: State = match fs::read(folder.join(STATE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let state = State {
                    source: source.into(),
                    ..State::default()
                };
                // Before any sample, so that ours are never without a state.
                Replacement::write(&folder.join(STATE), serde_json::to_vec(&state)?)?;
                state
            }
            read => serde_json::from_slice(&read?).with_context(|| {
                format!("its {STATE} is damaged, or is no training's; move it away to start again")
            })?,
        };
        ensure!(
            state.source == source || state.samples == 0,
            "it holds a training for other rules or another teacher; finish or delete that one"
        );
        let (mut reader, mut samples) = (BufReader::new(&file), Vec::new());
        for _ in 0..state.samples {
            let mut bytes = [0; Sample::BYTES];
            let read = reader.read_exact(&mut bytes);
            read.context("its positions are cut short; delete it to start again")?;
            samples.push(Sample(bytes));
        }
        let (folder, saved) = (folder.to_owned(), samples.len());
        Ok((
            Self {
                folder,
                file,
                saved,
            },
            state,
            samples,
        ))
    }

    /// The samples go first, so that the state never counts one that is not there.
    pub fn save(&mut self, state: &mut State, samples: &[Sample]) -> Result<()> {
        let mut writer = BufWriter::new(&self.file);
        writer.seek(SeekFrom::Start((self.saved * Sample::BYTES) as u64))?;
        samples[self.saved..]
            .iter()
            .try_for_each(|it| writer.write_all(&it.0))?;
        writer.flush()?;
        self.file.sync_data()?;
        (self.saved, state.samples) = (samples.len(), samples.len() as u64);
        Ok(Replacement::write(
            &self.folder.join(STATE),
            serde_json::to_vec(state)?,
        )?)
    }

    /// Deletes what a training put in `folder`, and the folder if that empties it.
    pub fn remove(folder: &Path) -> Result<()> {
        [STATE, SAMPLES]
            .iter()
            .try_for_each(|name| fs::remove_file(folder.join(name)))?;
        match fs::remove_dir(folder) {
            Err(error) if error.kind() != ErrorKind::DirectoryNotEmpty => Err(error.into()),
            _ => Ok(()),
        }
    }
}
