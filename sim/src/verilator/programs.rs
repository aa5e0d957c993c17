//! Finding and running the programs of a build.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use cellchess_platform::process::{self, RunError};

use crate::SimError;

/// The folders of `PATH`, and then those that `make` installs into if this program
/// runs from a checkout's `target` folder.
fn search_path() -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<_> = env::split_paths(&path).collect();
    let program = env::current_exe().unwrap_or_default();
    let target = program
        .ancestors()
        .take(4)
        .find(|folder| folder.ends_with("target"));
    if let Some(checkout) = target.and_then(Path::parent) {
        folders.extend([".tools/conda/bin", ".tools/venv/bin"].map(|bin| checkout.join(bin)));
    }
    // A build runs in a folder of its own.
    let folders = folders.iter().filter_map(|it| path::absolute(it).ok());
    env::join_paths(folders).unwrap_or(path)
}

/// Where the program of this name is.
pub(super) fn find(name: &str) -> Option<PathBuf> {
    process::find(name, search_path())
}

pub(super) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // The flags of a make that started this program are not meant for Verilator's.
    command.env_remove("MAKEFLAGS").env_remove("MFLAGS");
    command.env("PATH", search_path());
    command
}

/// Runs a program in `folder`.
pub(super) fn run(
    program: impl AsRef<Path>,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: &Path,
) -> Result<(), SimError> {
    let mut command = command(program.as_ref());
    command.args(arguments).current_dir(folder);
    let program = program.as_ref().display().to_string();
    process::run(command, None, io::sink(), |_| {}).map_err(|error| match error {
        RunError::Start(cause) | RunError::Log(cause) => {
            SimError::MissingProgram { program, cause }
        }
        RunError::Failed { last_lines, .. } => SimError::Build {
            program,
            log: last_lines,
        },
    })
}
