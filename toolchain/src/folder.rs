//! The folder of a build, which remembers what its files were made from.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::{Figures, Tuning};

/// What the tools write. It takes the other name only once it is whole and has met timing.
pub(super) const DRAFT_BITSTREAM: &str = "top.bit";
const BITSTREAM: &str = "cellchess.bit";
const RECORD: &str = "cellchess.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    design: String,
    bitstream: String,
    #[serde(default)]
    pub nextpnr_options: Vec<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

pub(super) struct Folder {
    pub path: PathBuf,
    /// The fingerprint of the sources.
    pub design: String,
    _lock: File,
}

pub(super) fn fingerprint(what: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl Folder {
    /// Takes the folder for a build of `sources`.
    pub fn open(path: &Path, sources: &impl Hash) -> Result<Self> {
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(".lock")));
        let lock = lock.with_context(|| format!("cannot build in {}", path.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another build is using {}. Wait for it, or choose another folder with --out",
                path.display()
            );
        }
        let folder = Self {
            path: path.to_owned(),
            design: fingerprint(sources),
            _lock: lock,
        };
        if folder.finished().is_none() {
            folder.withdraw_bitstream()?;
        }
        Ok(folder)
    }

    pub fn read(&self, name: &str) -> Result<String> {
        let path = self.path.join(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The file appears whole or not at all.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let (draft, path) = (self.path.join(".draft"), self.path.join(name));
        let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", path.display())),
        }
    }

    /// The bitstream of these very sources, if it is here and unharmed.
    pub fn finished(&self) -> Option<(PathBuf, Record)> {
        let record: Record = serde_json::from_str(&self.read(RECORD).ok()?).ok()?;
        let bitstream = self.path.join(BITSTREAM);
        let unharmed = record.bitstream == fingerprint(fs::read(&bitstream).ok()?);
        (unharmed && record.design == self.design).then_some((bitstream, record))
    }

    /// The draft stays: it may be the user's, from running the tools by hand.
    pub fn withdraw_bitstream(&self) -> Result<()> {
        self.remove(BITSTREAM).and_then(|()| self.remove(RECORD))
    }

    pub fn publish_bitstream(&self, tuning: &Tuning, figures: &Figures) -> Result<PathBuf> {
        let bitstream = self.path.join(BITSTREAM);
        let bytes = fs::rename(self.path.join(DRAFT_BITSTREAM), &bitstream)
            .and_then(|()| fs::read(&bitstream))
            .with_context(|| format!("the tools left no bitstream in {}", self.path.display()))?;
        let record = Record {
            design: self.design.clone(),
            bitstream: fingerprint(bytes),
            nextpnr_options: tuning.nextpnr_options.clone(),
            figures: figures.clone(),
        };
        self.write(RECORD, &serde_json::to_string_pretty(&record)?)?;
        Ok(bitstream)
    }
}
