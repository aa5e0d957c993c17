//! Runs a tool with its output in a log, and its latest line on the terminal.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Error, Result, anyhow};
use cellchess_platform::process::{self, RunError};

use crate::progress::Progress;

/// `lock` stays locked for as long as the tool runs, even if this program is killed.
pub fn run(
    name: &str,
    command: Command,
    lock: Option<&File>,
    log: &Path,
    progress: &Progress,
) -> Result<()> {
    let cannot_log = format!("cannot write {}", log.display());
    let cannot_run = format!("cannot run {:?}", command.get_program());
    let file = File::create(log).context(cannot_log.clone())?;
    process::run(command, lock, file, |line| progress.detail(line)).map_err(|error| match error {
        RunError::Start(cause) => Error::new(cause).context(cannot_run),
        RunError::Log(cause) => Error::new(cause).context(cannot_log),
        RunError::Failed { status, last_lines } => anyhow!(
            "{name} failed ({status}). All that it said is in {}, and ends:\n{last_lines}",
            log.display()
        ),
    })
}
