//! The options that may stand before or after any command.

use std::sync::Arc;

use cellchess::device::{Device, DeviceChoice, UnknownDevice};
use cellchess_formats::Record;
use cellchess_hdl::board::ULX3S_85F;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_rules::{Game, Position};
use chrono::{Datelike, Local};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::exit::bad_input;
use super::game_choice::GameChoice;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// What runs the fabric: auto, rtl, twin, xem6010, or a serial port
    #[arg(long, global = true, env = "CELLCHESS_DEVICE", default_value = "auto")]
    #[arg(value_parser = device)]
    pub device: DeviceChoice,

    /// Search cores: of rtl and twin [default: 1], or of a bitstream [default: all that fit]; "all" is as many as the ULX3S 85F has
    #[arg(long, global = true, value_name = "N", value_parser = cores)]
    pub cores: Option<u8>,

    /// The game: chess, chess960, gambit, simplified, or the path of a rule file [default: chess]
    #[arg(long, global = true)]
    #[arg(value_parser = PathBufValueParser::new().try_map(GameChoice::parse))]
    game: Option<GameChoice>,

    /// Invents the gambit, or picks the start of simplified or chess960 [default: today as YYYYMMDD]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,

    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    /// Whether `--game` was given.
    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether `--seed` was given.
    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// Opens the chosen device, and says which it is.
    pub fn open_device(&self) -> anyhow::Result<Device> {
        self.open(&self.device)
    }

    /// The same for long searches: with no board, `auto` takes the twin.
    pub fn open_fast_device(&self) -> anyhow::Result<Device> {
        self.open(&self.device.clone().preferring_twin())
    }

    fn open(&self, choice: &DeviceChoice) -> anyhow::Result<Device> {
        let device = Device::open(choice, self.cores.unwrap_or(1).into())?;
        notice!("device: {}", device.description());
        Ok(device)
    }

    /// The position of a `--fen`, or else the start of the chosen game.
    pub fn record(&self, fen: Option<&str>) -> anyhow::Result<Record> {
        let game = self.game();
        match fen {
            Some(text) => Record::parse(&game, text, 1).map_err(bad_input),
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

/// An empty variable is as good as none.
fn device(name: &str) -> Result<DeviceChoice, UnknownDevice> {
    match name.trim() {
        "" => Ok(DeviceChoice::Auto),
        name => name.parse(),
    }
}

fn cores(text: &str) -> Result<u8, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(ULX3S_85F.cores as u8);
    }
    let count = text.parse().ok();
    let count = count.filter(|&count| (1..=MAX_CORES).contains(&usize::from(count)));
    count.ok_or_else(|| format!("the cores are a number from 1 to {MAX_CORES}, or all"))
}

fn todays_seed() -> u64 {
    let today = Local::now();
    u64::from(today.year_ce().1 * 10_000 + today.month() * 100 + today.day())
}
