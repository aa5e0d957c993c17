//! The engine as chess GUIs know it: the Universal Chess Interface.
//!
//! One thread listens, and answers what must be answered at once. All that needs the device goes
//! down a queue to the other, so commands take effect in the order they were sent.

mod extras;
mod go;
mod listener;
mod option_list;
mod options;
mod output;
mod position;
mod pulse;
mod thinker;
mod wdl;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use cellchess_rules::Game;
use chrono::{Datelike, Local};

use crate::device::DeviceChoice;
use crate::engine::{EngineError, EvaluationChoice};
use listener::Listener;
use options::Options;
use output::Output;
use thinker::Thinker;

/// What the options are until the GUI sets them.
#[non_exhaustive]
pub struct Defaults {
    /// The game that is played.
    pub game: Arc<Game>,
    /// For a game that `UCI_Variant` names. Without one it is today's.
    pub seed: Option<u64>,
    /// What runs the fabric. With no board, `Auto` takes the twin.
    pub device: DeviceChoice,
    /// Those of a simulation.
    pub cores: usize,
    /// What they evaluate by.
    pub evaluation: EvaluationChoice,
    /// A Polyglot book.
    pub book: Option<PathBuf>,
    /// The folders of the endgame tables.
    pub syzygy: Option<PathBuf>,
    /// Whether each number of the policy is announced as an option, for a tuner.
    pub is_tunable: bool,
}

impl Default for Defaults {
    fn default() -> Self {
        Self {
            game: Game::chess().into(),
            seed: None,
            device: DeviceChoice::Auto,
            cores: 1,
            evaluation: EvaluationChoice::default(),
            book: None,
            syzygy: None,
            is_tunable: false,
        }
    }
}

/// Today's date as YYYYMMDD.
pub fn todays_seed() -> u64 {
    let today = Local::now();
    u64::from(today.year_ce().1 * 10_000 + today.month() * 100 + today.day())
}

/// Speaks UCI until `quit`, the end of `input`, or the closing of `output`.
///
/// The device is opened when first needed, so that a GUI can choose another. If it fails, the GUI
/// is told and the next command tries again; the error is returned only if none succeeded since.
/// A failure to write is an error too, unless the reader has gone.
/// A book or a table among the `defaults` that cannot be used is an error at once.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
    defaults: Defaults,
) -> Result<(), EngineError> {
    let output = Output::new(output);
    let (tasks, queue) = mpsc::channel();
    let options = Options::new(defaults);
    let listener = Listener::new(output.clone(), tasks, options.clone());
    let thinker = Thinker::new(output, options)?;
    // Never joined: with the output closed, it may be waiting for input that will not come.
    std::thread::spawn(move || listener.listen(input));
    thinker.work(queue)
}
