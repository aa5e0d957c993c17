//! Opens what a user names as a file to read. `-` is standard input, and Zstandard is unpacked.

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Stdin};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::zstd::{Decoder, is_zstd};

const GZIP: &[u8] = &[0x1f, 0x8b];

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The bytes of a file.
pub type Bytes = Box<dyn Read + Send>;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Standard input, for the first that asks. A second would find it empty, or take the first's lines.
pub fn take_standard_input() -> io::Result<Stdin> {
    match IS_TAKEN.swap(true, Relaxed) {
        false => Ok(io::stdin()),
        true => Err(io::Error::other("standard input is already in use")),
    }
}

/// Whether standard input holds a file, so that nobody can type there.
pub fn standard_input_is_taken() -> bool {
    IS_TAKEN.load(Relaxed)
}

/// The terminal's keyboard, whatever standard input is.
pub fn keyboard() -> io::Result<File> {
    File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
}

/// The unpacked bytes of `path`.
pub fn open(path: &Path) -> io::Result<Bytes> {
    if is_standard_input(path) {
        unpacked(take_standard_input()?)
    } else if path.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else {
        unpacked(File::open(path)?)
    }
}

/// Whether `path` is a file that needs no unpacking, so that it can be read in any order.
pub fn is_plain_file(path: &Path) -> io::Result<bool> {
    if is_standard_input(path) || !path.metadata()?.is_file() {
        return Ok(false);
    }
    let mut head = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut head)?;
    Ok(!is_zstd(&head))
}

/// The first `most` unpacked bytes of a small file. Those of `-` are kept, to be read again.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    static PIPED: OnceLock<(u64, Vec<u8>)> = OnceLock::new();
    let kept = PIPED.get().filter(|kept| kept.0 == most);
    if let Some((_, bytes)) = kept.filter(|_| is_standard_input(path)) {
        return Ok(bytes.clone());
    }
    let mut bytes = Vec::new();
    open(path)?.take(most).read_to_end(&mut bytes)?;
    if is_standard_input(path) {
        PIPED.get_or_init(|| (most, bytes.clone()));
    }
    Ok(bytes)
}

/// `input`, unpacked if its first bytes call for that. A pipe has no name to go by.
pub fn unpacked(mut input: impl Read + Send + 'static) -> io::Result<Bytes> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    if head.starts_with(GZIP) {
        return Err(io::Error::other("it is gzipped, so unpack it first"));
    }
    let is_packed = is_zstd(&head);
    let whole = Cursor::new(head).chain(input);
    Ok(match is_packed {
        true => Box::new(Decoder::new(BufReader::new(whole))),
        false => Box::new(whole),
    })
}
