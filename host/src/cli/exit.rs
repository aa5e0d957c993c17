//! The exit status: 0 done, 1 the run failed, 2 bad usage or input.

use std::{fmt::Display, process::ExitCode};

/// An error that is the user's to correct. Any other means that the run failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

/// Whoever read standard output has seen enough.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct ClosedPipe;

/// An error that ends the program with status 2.
pub fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(format!("{cause:#}")).into()
}

/// Prints the error that ended a command, if any, and gives the status for it.
pub fn report(ending: anyhow::Result<()>) -> ExitCode {
    match ending {
        Err(error) if !error.is::<ClosedPipe>() => {
            notice!("error: {error:#}");
            ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}
