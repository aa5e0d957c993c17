//! The engine as chess GUIs know it: the Universal Chess Interface.
//!
//! One thread listens, and answers what must be answered at once. All that needs the device goes
//! down a queue to the other, so commands take effect in the order they were sent.

mod go;
mod listener;
mod options;
mod output;
mod position;
mod thinker;

use std::io::{Read, Write};
use std::sync::{Arc, mpsc};

use cellchess_rules::Game;

use crate::device::DeviceChoice;
use crate::engine::{EngineError, EvaluationChoice};
use listener::Listener;
use options::Options;
use output::Output;
use thinker::Thinker;

/// Speaks UCI until `quit`, the end of `input`, or the closing of `output`.
///
/// The device is opened when first needed, so that a GUI can choose another. If it fails, the GUI
/// is told and the next command tries again; the error is returned only if none succeeded since.
/// A failure to write is an error too, unless the reader has gone.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    game: Arc<Game>,
    device: DeviceChoice,
    cores: usize,
) -> Result<(), EngineError> {
    serve_with(
        input,
        output,
        game,
        device,
        cores,
        EvaluationChoice::default(),
    )
}

/// The same, where the options `Evaluation` and `EvalFile` start as `evaluation` says.
pub fn serve_with(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    game: Arc<Game>,
    device: DeviceChoice,
    cores: usize,
    evaluation: EvaluationChoice,
) -> Result<(), EngineError> {
    let output = Output::new(output);
    let (tasks, queue) = mpsc::channel();
    let options = Options::new(device, game.clone(), evaluation);
    let listener = Listener::new(output.clone(), tasks, game, options.clone());
    // Never joined: with the output closed, it may be waiting for input that will not come.
    std::thread::spawn(move || listener.listen(input));
    Thinker::new(output, options, cores).work(queue)
}
