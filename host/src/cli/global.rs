//! The options that may stand before or after any command.

use std::path::PathBuf;
use std::sync::Arc;

use cellchess::device::{DeviceChoice, Evaluator, UnknownDevice};
use cellchess::engine::{Book, ChosenNetwork, Engine, EngineError, EvaluationChoice, Tablebases};
use cellchess::uci::todays_seed;
use cellchess_boards::Board;
use cellchess_formats::Record;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_rules::{Game, Position};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::exit::bad_input;
use super::game_choice::GameChoice;
use super::input::fen_option;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// What runs the fabric: auto, rtl, twin, xem6010, or a serial port
    #[arg(long, global = true, env = "CELLCHESS_DEVICE", default_value = "auto")]
    #[arg(value_parser = device)]
    pub device: DeviceChoice,

    /// Tells `--device auto` from the default.
    #[arg(skip)]
    pub names_device: bool,

    /// Whether the command line has any option at all.
    #[arg(skip)]
    pub has_options: bool,

    /// The searches that run at once: of rtl and twin [default: 1], or of a bitstream [default: all that fit]; "all" is the 8 of the ULX3S 85F
    #[arg(long, global = true, value_name = "N", value_parser = cores)]
    pub cores: Option<u8>,

    /// What the cores of rtl, twin or a bitstream evaluate by [default: network for a bitstream, or if the game has one]
    #[arg(long, global = true, ignore_case = true)]
    evaluation: Option<Evaluation>,

    /// The network's neurons a side: a multiple of 32, up to 512 [default: the network's, or for a bitstream the board's]
    #[arg(long, global = true, value_name = "N", value_parser = width)]
    pub neurons: Option<Evaluator>,

    /// A network from `cellchess train`, in place of the game's own
    #[arg(long, global = true, value_name = "FILE")]
    network: Option<PathBuf>,

    /// The game: chess, chess960, gambit, simplified, los-alamos, breakthrough, crater, or the path of a rule file [default: chess]
    #[arg(long, global = true)]
    #[arg(value_parser = PathBufValueParser::new().try_map(GameChoice::parse))]
    game: Option<GameChoice>,

    /// Invents the gambit, or picks the start of simplified or chess960 [default: today as YYYYMMDD]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    /// A Polyglot opening book, for play, search and uci
    #[arg(long, global = true, value_name = "FILE")]
    pub book: Option<PathBuf>,

    /// A folder of Syzygy endgame tables
    #[arg(long, global = true, value_name = "DIR")]
    pub syzygy: Option<PathBuf>,

    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Evaluation {
    Network,
    Terms,
}

impl Global {
    /// Whether `--game` was given.
    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether a device was asked for, by the option or the variable.
    pub fn has_device(&self) -> bool {
        self.names_device || self.device != DeviceChoice::Auto
    }

    /// These options, without a `--network` that is another game's.
    pub fn for_game(&self, game: &Game) -> Self {
        Self {
            network: self.network.clone().filter(|_| self.network(game).is_ok()),
            ..self.clone()
        }
    }

    /// For a command that has no JSON form: fails with `message` if `--json` was given.
    pub fn refuse_json(&self, message: &'static str) -> anyhow::Result<()> {
        match self.json {
            true => Err(bad_input(message)),
            false => Ok(()),
        }
    }

    /// What was asked of the evaluation.
    pub fn evaluation(&self) -> anyhow::Result<EvaluationChoice> {
        let mut choice = EvaluationChoice::default();
        choice.file = self.network.clone();
        choice.evaluator = match self.evaluation {
            Some(Evaluation::Terms) if self.neurons.is_some() || self.network.is_some() => {
                return Err(bad_input(
                    "--evaluation terms has no use for --neurons or --network",
                ));
            }
            Some(Evaluation::Terms) => Some(Evaluator::Terms),
            _ => self.neurons,
        };
        choice.needs_network = self.evaluation == Some(Evaluation::Network);
        Ok(choice)
    }

    /// The network that plays `game`, if any.
    pub fn network(&self, game: &Game) -> anyhow::Result<Option<ChosenNetwork>> {
        self.evaluation()?.network(game).map_err(blame)
    }

    /// Opens the chosen device for the chosen game, and says which it is.
    pub fn open_engine(&self) -> anyhow::Result<Engine> {
        self.open(&self.device, &self.game())
    }

    /// The same for judging moves.
    pub fn open_fast_engine(&self) -> anyhow::Result<Engine> {
        self.open_reviewer(&self.game())
    }

    /// A board or the twin, since the simulated hardware is too slow to judge moves.
    pub fn open_reviewer(&self, game: &Game) -> anyhow::Result<Engine> {
        let device = match &self.device {
            DeviceChoice::Rtl => DeviceChoice::Twin,
            other => other.clone().preferring_twin(),
        };
        let engine = self.open(&device, game)?;
        let reviewer = engine.reviewer()?;
        if let Some(reviewer) = &reviewer {
            notice!("the review runs on {}", reviewer.device().description());
        }
        Ok(reviewer.unwrap_or(engine))
    }

    /// Says what the game of a rule file lacks.
    pub fn warn_of_rules(&self) {
        if let Some(GameChoice::File(game)) = &self.game
            && let Some(warning) = game.warning()
        {
            notice!("warning: {warning}");
        }
    }

    /// Opens `device` for `game`, and says which it is.
    pub fn open(&self, device: &DeviceChoice, game: &Game) -> anyhow::Result<Engine> {
        let cores = self.cores.unwrap_or(1).into();
        let book = self
            .book
            .as_deref()
            .map(Book::open)
            .transpose()
            .map_err(blame)?;
        let tablebases = self
            .syzygy
            .as_deref()
            .map(Tablebases::open)
            .transpose()
            .map_err(blame)?;
        for warning in tablebases.iter().flat_map(Tablebases::warnings) {
            notice!("warning: {warning}");
        }
        let mut engine = Engine::open(device, cores, &self.evaluation()?, game).map_err(blame)?;
        engine.set_book(book.map(Arc::new));
        engine.set_tablebases(tablebases.map(Arc::new));
        notice!("device: {}", engine.device().description());
        if let Some(file) = engine.network().and_then(|it| it.file.as_ref()) {
            notice!("network: {}, trained for {}", file.display(), game.name());
        }
        Ok(engine)
    }

    /// The position of a `--fen`, or else the start of the chosen game.
    pub fn record(&self, fen: Option<&str>) -> anyhow::Result<Record> {
        let game = self.game();
        match fen {
            Some(text) => fen_option(&game, text),
            None => Ok(Record::new(Position::start(&game), 1)),
        }
    }

    /// The chosen game.
    pub fn game(&self) -> Arc<Game> {
        match &self.game {
            Some(choice) => choice.game(self.seed.unwrap_or_else(todays_seed)),
            None => Game::chess().into(),
        }
    }
}

/// A file that cannot be used is the user's to put right.
fn blame(error: EngineError) -> anyhow::Error {
    match error {
        EngineError::Network { .. } | EngineError::File { .. } => bad_input(error),
        _ => error.into(),
    }
}

fn width(text: &str) -> Result<Evaluator, &'static str> {
    let neurons = text.trim().parse().ok().filter(|&it| it > 0);
    (neurons.and_then(Evaluator::with_neurons))
        .ok_or("a network's neurons a side are a multiple of 32, up to 512")
}

/// An empty variable is as good as none.
fn device(name: &str) -> Result<DeviceChoice, UnknownDevice> {
    match name.trim() {
        "" => Ok(DeviceChoice::Auto),
        name => name.parse(),
    }
}

fn cores(text: &str) -> Result<u8, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Board::standard().builds[0].fabric.size.searches as u8);
    }
    let count = text.parse().ok();
    let count = count.filter(|&count| (1..=MAX_CORES).contains(&usize::from(count)));
    count.ok_or_else(|| format!("the cores are a number from 1 to {MAX_CORES}, or all"))
}
