//! Finding and running the programs of a build.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::SimError;

/// Lines of a failed program's output that its error shows.
const LOG_LINES: usize = 15;

/// The folders of `PATH`, and then those that `make` installs into if this program
/// runs from a checkout's `target` folder.
fn search_path() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let program = env::current_exe().unwrap_or_default();
    let target = program
        .ancestors()
        .take(4)
        .find(|folder| folder.ends_with("target"));
    if let Some(checkout) = target.and_then(Path::parent) {
        folders.extend([".tools/conda/bin", ".tools/venv/bin"].map(|bin| checkout.join(bin)));
    }
    // A build runs in a folder of its own.
    folders
        .iter()
        .filter_map(|folder| std::path::absolute(folder).ok())
        .collect()
}

/// Where the program of this name is.
pub fn find(name: &str) -> Option<PathBuf> {
    search_path()
        .iter()
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

/// Runs a program in `folder`, and gives what it printed.
pub(super) fn run(
    program: impl AsRef<Path>,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: &Path,
) -> Result<String, SimError> {
    let mut command = Command::new(program.as_ref());
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null());
    // The flags of a make that started this program are not meant for Verilator's.
    command.env_remove("MAKEFLAGS").env_remove("MFLAGS");
    if let Ok(path) = env::join_paths(search_path()) {
        command.env("PATH", path);
    }

    let program = program.as_ref().display().to_string();
    let output = match command.output() {
        Ok(output) => output,
        Err(cause) => return Err(SimError::MissingProgram { program, cause }),
    };
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        return Ok(printed);
    }
    let lines: Vec<_> = printed.lines().collect();
    Err(SimError::Build {
        program,
        log: lines[lines.len().saturating_sub(LOG_LINES)..].join("\n"),
    })
}
