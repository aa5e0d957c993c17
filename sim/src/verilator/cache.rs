//! Built models, kept in the user's cache folder under a hash of what went into them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use cellchess_platform::{Replacement, user_folders};
use sha2::{Digest, Sha256};

use crate::SimError;

/// Every change to a design leaves an entry behind, so those not used for this long go.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Clone, Debug)]
pub(super) struct Cache {
    pub folder: PathBuf,
}

/// The name of the entry of this `kind` that is made from `parts`.
pub(super) fn entry_name(kind: &str, parts: &[&str]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        // With their lengths, so that text cannot move from one part to the next unnoticed.
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{kind}-{:.32x}", hasher.finalize())
}

impl Cache {
    pub fn of_user() -> Self {
        let root = user_folders().map_or_else(|| ".cache".into(), |all| all.cache_dir().to_owned());
        Self {
            folder: root.join("verilator"),
        }
    }

    /// The entry, if it is there. Entries appear whole, so this needs no lock.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder.join(name);
        // An entry of a cache that cannot be written is still good.
        let _ = File::open(&path).ok()?.set_modified(SystemTime::now());
        Some(path)
    }

    /// Keeps other programs from building the same entry until the file is dropped,
    /// or this program dies.
    pub fn lock(&self, name: &str, waiting: impl FnOnce()) -> Result<File, SimError> {
        let locked = || {
            fs::create_dir_all(&self.folder)?;
            let file = File::create(self.folder.join(format!("{name}.lock")))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    waiting();
                    file.lock()?;
                }
                // Where files cannot be locked, two programs build, and the later one's stays.
                Ok(()) | Err(TryLockError::Error(_)) => {}
            }
            Ok(file)
        };
        locked().map_err(SimError::folder(&self.folder))
    }

    /// Copies a file in, with its permissions.
    pub fn store_file(&self, name: &str, file: &Path) -> Result<PathBuf, SimError> {
        let opened = || Ok((File::open(file)?, fs::metadata(file)?.permissions()));
        let (contents, permissions) = opened().map_err(SimError::folder(file))?;
        self.store(name, contents, Some(permissions))
    }

    pub fn store_text(&self, name: &str, text: &str) -> Result<PathBuf, SimError> {
        self.store(name, text.as_bytes(), None)
    }

    fn store(
        &self,
        name: &str,
        mut contents: impl Read,
        permissions: Option<fs::Permissions>,
    ) -> Result<PathBuf, SimError> {
        let path = self.folder.join(name);
        let stored = || {
            let mut draft = Replacement::of(&path)?;
            io::copy(&mut contents, draft.file())?;
            if let Some(permissions) = permissions {
                draft.file().set_permissions(permissions)?;
            }
            draft.commit()
        };
        stored().map_err(SimError::folder(&self.folder))?;
        Ok(path)
    }

    /// Deletes what has long been unused, as far as it can.
    pub fn prune(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let used = entry.metadata().and_then(|metadata| metadata.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_sha_256_of_the_parts() {
        assert_eq!(
            entry_name("model", &[]),
            "model-e3b0c44298fc1c149afbf4c8996fb924"
        );
        assert_ne!(entry_name("", &["ab", "c"]), entry_name("", &["a", "bc"]));
    }

    #[test]
    fn pruning_spares_what_was_used_lately() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().to_owned(),
        };
        for name in ["used", "unused"] {
            let file = File::open(cache.store_text(name, "model").unwrap()).unwrap();
            file.set_modified(SystemTime::now() - 2 * KEPT_FOR).unwrap();
        }
        cache.find("used").unwrap();
        cache.prune();
        assert!(cache.find("used").is_some());
        assert_eq!(cache.find("unused"), None);
    }
}
