//! Hashes the source of the fitter and of this crate, so that a change to either outdates every
//! bitstream that was built before it.

use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};

fn main() -> io::Result<()> {
    let mut hasher = Sha256::new();
    for folder in ["../fitter/src", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        hash_tree(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=FLOW_SOURCE_HASH={:x}", hasher.finalize());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut Sha256) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|it| hash_tree(it, hasher));
    }
    // An editor's files beside the sources do not count.
    if path.is_file() && path.extension().is_some_and(|it| it == "rs") {
        hasher.update(Sha256::digest(fs::read(path)?));
    }
    Ok(())
}
