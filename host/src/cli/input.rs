//! The file that a command reads.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use cellchess_formats::{Fault, Record};
use cellchess_platform::input::{self, Bytes};
use cellchess_rules::{Game, printable};

use super::exit::bad_input;
use crate::progress::Progress;

pub struct Input {
    pub bytes: Bytes,
    pub name: String,
    /// Whether its name ends in `.pgn` or `.pgn.zst`.
    pub named_pgn: bool,
    pub progress: Progress,
}

impl Input {
    /// Opens `path`, or standard input for `-`, and unpacks Zstandard.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if input::is_standard_input(path) {
            refuse_own_output(io::stdin(), "standard input")?;
            let mut progress = Progress::new(None);
            progress.is_wanted = !io::stdin().is_terminal();
            return Ok(Self {
                bytes: input::open(path).map_err(|it| bad_input(format!("cannot read -: {it}")))?,
                name: "standard input".into(),
                named_pgn: false,
                progress,
            });
        }
        let name = printable(&path.to_string_lossy());
        let cannot = |cause: io::Error| bad_input(format!("cannot read {name}: {cause}"));
        let file = File::open(path).map_err(cannot)?;
        let facts = file.metadata().map_err(cannot)?;
        if facts.is_dir() {
            return Err(cannot(io::ErrorKind::IsADirectory.into()));
        }
        refuse_own_output(&file, &name)?;
        let progress = Progress::new(facts.is_file().then_some(facts.len()));
        let bytes = input::unpacked(progress.following(file)).map_err(cannot)?;
        let named_pgn = name
            .to_lowercase()
            .trim_end_matches(".zst")
            .ends_with(".pgn");
        Ok(Self {
            bytes,
            name,
            named_pgn,
            progress,
        })
    }
}

/// With `cellchess annotate a.pgn >> a.pgn` the input would grow as fast as it is read.
#[cfg(unix)]
fn refuse_own_output(input: impl std::os::fd::AsFd, name: &str) -> anyhow::Result<()> {
    use rustix::fs::{FileType, Stat, fstat};

    let identity = |facts: rustix::io::Result<Stat>| {
        let is_file = |it: &Stat| FileType::from_raw_mode(it.st_mode) == FileType::RegularFile;
        facts.ok().filter(is_file).map(|it| (it.st_dev, it.st_ino))
    };
    let input = identity(fstat(input));
    let outputs = [fstat(io::stdout()), fstat(io::stderr())].map(identity);
    if input.is_some() && outputs.contains(&input) {
        return Err(bad_input(format!(
            "{name} is also where the output goes. Send that to another file"
        )));
    }
    Ok(())
}

/// Elsewhere an open file does not tell which it is.
#[cfg(not(unix))]
fn refuse_own_output<T>(_: T, _: &str) -> anyhow::Result<()> {
    Ok(())
}

/// The position of a `--fen`, with a warning for whatever had to be dropped from it.
pub fn fen_option(game: &Arc<Game>, text: &str) -> anyhow::Result<Record> {
    let record = Record::parse(game, text, 1).map_err(bad_input)?;
    for warning in &record.warnings {
        notice!("warning: {}", warning.cause);
    }
    Ok(record)
}

/// Tells what was dropped or assumed in reading a record of `file`.
pub fn warn(file: &str, warnings: &[Fault]) {
    for warning in warnings {
        notice!("warning: {file}, {warning}");
    }
}
