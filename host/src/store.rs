//! What is remembered between runs, as JSON files in the user's data folder.
//!
//! Each has a version, and is written whole or not at all. One that cannot be read is never replaced.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use cellchess_platform::{Replacement, folder_of};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// Keeps two programs from losing each other's changes.
const LOCK: &str = ".lock";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// What the file of this `name` holds, or the default if there is none.
pub fn read<T: DeserializeOwned + Default>(name: &str) -> anyhow::Result<T> {
    let Some(path) = data_folder().map(|folder| folder.join(name)) else {
        return Ok(T::default());
    };
    parse(&path).map_err(|cause| {
        let path = path.display();
        anyhow!("cannot read {path}: {cause}. Correct it, or move it away")
    })
}

/// Has `change` alter that file, and gives what it then holds.
pub fn update<T>(name: &str, change: impl FnOnce(&mut T)) -> anyhow::Result<T>
where
    T: Serialize + DeserializeOwned + Default,
{
    let folder = data_folder().context("there is no home folder")?;
    let path = folder.join(name);
    let cannot = || format!("cannot write {}", path.display());
    let lock = fs::create_dir_all(folder_of(&path)).and_then(|()| File::create(folder.join(LOCK)));
    let lock = lock.with_context(cannot)?;
    lock.lock().with_context(cannot)?;

    let (version, mut contents) = (VERSION, read(name)?);
    change(&mut contents);
    let file = Versioned { version, contents };
    Replacement::write(&path, serde_json::to_string(&file)? + "\n").with_context(cannot)?;
    Ok(file.contents)
}

fn parse<T: DeserializeOwned + Default>(path: &Path) -> anyhow::Result<T> {
    let text = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        bytes => cellchess_formats::decode(&bytes?),
    };
    let Versioned::<()> { version, .. } = serde_json::from_str(&text)?;
    ensure!(
        version == VERSION,
        "it is of version {version}, and this program reads {VERSION}"
    );
    Ok(serde_json::from_str(&text)?)
}

#[cfg(not(test))]
pub fn data_folder() -> Option<PathBuf> {
    cellchess_platform::user_folders().map(|folders| folders.data_dir().to_owned())
}

/// A folder for each test, which leaves the user's own alone.
#[cfg(test)]
pub fn data_folder() -> Option<PathBuf> {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());
    Some(FOLDER.with(|folder| folder.path().to_owned()))
}
