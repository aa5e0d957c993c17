//! The exit status: 0 done, 1 the run failed, 2 bad usage or input.

use cellchess::engine::EngineError;
use std::{fmt::Display, process::ExitCode};

use cellchess_rules::printable;

use crate::terminal::ClosedPipe;

/// An error that is the user's to correct. Any other means that the run failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

/// An error that ends the program with status 2.
pub fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(format!("{cause:#}")).into()
}

/// Prints the error that ended a command, if any, and gives the status for it.
pub fn report(ending: anyhow::Result<()>) -> ExitCode {
    match ending {
        Err(error) if !error.is::<ClosedPipe>() => {
            notice!("error: {error:#}");
            let is_too_deep = matches!(error.downcast_ref(), Some(EngineError::TooDeep { .. }));
            ExitCode::from(if error.is::<BadInput>() || is_too_deep {
                2
            } else {
                1
            })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Prints what clap has to say: the help, the version, or what is wrong with the arguments.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    let is_printable = |argument: std::ffi::OsString| {
        let argument = argument.to_string_lossy();
        printable(&argument) == argument
    };
    // clap quotes a bad value as it is, whether from an argument or from a variable.
    let variable = std::env::var_os("CELLCHESS_DEVICE");
    let mut quotable = std::env::args_os().chain(variable);
    if error.use_stderr() && !quotable.all(is_printable) {
        for line in error.to_string().lines() {
            notice!("{}", printable(line));
        }
        return ExitCode::from(2);
    }
    error.exit()
}
