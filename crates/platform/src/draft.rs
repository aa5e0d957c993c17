//! The hidden file that a [`Replacement`](crate::Replacement) is written to, and three ways in
//! which an unfinished one goes: when it is dropped, before a signal ends the program, and, after
//! KILL or a power cut, when the next draft is made in its folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::termination;

const PREFIX: &str = ".cellchess-unsaved-";
const RANDOM_LETTERS: usize = 6;

/// This program's drafts. Its lock is held while one is made, so a signal misses none.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct Draft {
    /// Locked for as long as it is open, which tells other programs that it is in use.
    pub file: File,
    path: PathBuf,
}

impl Draft {
    pub fn create(folder: &Path) -> io::Result<Self> {
        remove_drafts_on_signal()?;
        remove_abandoned(folder);
        let mut open = open_drafts();
        let (file, path) = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .disable_cleanup(true)
            .make_in(folder, create_locked)?
            .into_parts();
        let path = path.to_path_buf();
        open.push(path.clone());
        Ok(Self { file, path })
    }

    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        let mut open = open_drafts();
        fs::rename(&self.path, target)?;
        open.retain(|path| *path != self.path);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for path in open_drafts().extract_if(.., |path| *path == self.path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn open_drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_drafts_on_signal() -> io::Result<()> {
    static IS_ARRANGED: Mutex<bool> = Mutex::new(false);
    let mut is_arranged = IS_ARRANGED.lock().unwrap_or_else(PoisonError::into_inner);
    if !*is_arranged {
        termination::before_ending(|| {
            let open = open_drafts();
            open.iter().for_each(|path| drop(fs::remove_file(path)));
            // The lock stays held, so no draft is begun in the moment that the program has left.
            std::mem::forget(open);
        })?;
        *is_arranged = true;
    }
    Ok(())
}

/// Made as any other file is, so that a new one gets the usual permissions.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where files cannot be locked, no draft counts as abandoned either.
    let _ = file.lock();
    // Another program may have removed it before it was locked. This error asks for a new name.
    match path.exists() {
        true => Ok(file),
        false => Err(ErrorKind::AlreadyExists.into()),
    }
}

/// The system unlocks a file when its program dies, so a draft that can be locked has no owner.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX));
        if random.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_draft_removes_abandoned_ones_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let in_use = Draft::create(folder.path()).unwrap();
        let names = [
            ".cellchess-unsaved-a1B2c3",
            ".cellchess-config",
            ".cellchess-unsaved-games.pgn",
        ];
        let paths = names.map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "").unwrap());

        drop(Draft::create(folder.path()).unwrap());
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
        assert!(in_use.path.exists());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
