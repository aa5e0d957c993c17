//! The options that a GUI can set.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use cellchess_protocol::job::Features;
use cellchess_rules::Game;

use super::go::whole_number;
use super::option_list::{
    EMPTY, HASH, MOVE_OVERHEAD, MULTI_PV, SKILL_LEVEL, Spin, THREADS, UCI_ELO,
};
use super::{Defaults, todays_seed};
use crate::device::{DEFAULT_HASH_MEGABYTES, Design, DeviceChoice, Evaluator};
use crate::engine::{Elo, EvaluationChoice, Policy, Strength};

/// What `UCI_Variant` calls the game of a rule file.
const OWN_GAME: &str = "rule-file";

#[derive(Clone)]
pub(super) struct Options {
    pub device: DeviceChoice,
    /// A serial port that `Device` does not list. It wins over that option.
    port: Option<DeviceChoice>,
    /// Those of a simulation, until `Threads` is set.
    pub cores: usize,
    pub threads: Option<usize>,
    /// The game while `UCI_Chess960` is off.
    pub game: Arc<Game>,
    first_game: Arc<Game>,
    seed: u64,
    /// Whether the evaluation is by a network, if that has been said, and its width, if that has.
    has_network: Option<bool>,
    width: Option<Evaluator>,
    pub network_file: Option<PathBuf>,
    pub hash_megabytes: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub skill_level: u32,
    pub limits_strength: bool,
    pub elo: Elo,
    pub shows_wdl: bool,
    pub chess960: bool,
    pub owns_book: bool,
    pub book_file: Option<PathBuf>,
    pub syzygy: Option<PathBuf>,
    pub features: Features,
    pub policy: Policy,
    pub is_tunable: bool,
}

impl Options {
    pub fn new(defaults: Defaults) -> Self {
        let Defaults {
            game,
            seed,
            device,
            cores,
            evaluation,
            book,
            syzygy,
            is_tunable,
        } = defaults;
        let chess960 = game.is_chess960() && game.is_chess();
        let game = if chess960 { Game::chess().into() } else { game };
        Self {
            device: device.preferring_twin(),
            port: None,
            cores,
            threads: None,
            first_game: game.clone(),
            game,
            seed: seed.unwrap_or_else(todays_seed),
            has_network: (evaluation.evaluator.map(|it| it != Evaluator::Terms))
                .or(evaluation.needs_network.then_some(true)),
            width: evaluation.evaluator.filter(|&it| it != Evaluator::Terms),
            network_file: evaluation.file,
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            lines: 1,
            move_overhead: Duration::from_millis(30),
            skill_level: SKILL_LEVEL.2,
            limits_strength: false,
            elo: Elo::new(1500),
            shows_wdl: false,
            chess960,
            owns_book: book.is_some(),
            book_file: book,
            syzygy,
            features: Features::ALL,
            policy: Policy::DEFAULT,
            is_tunable,
        }
    }

    pub fn chosen_device(&self) -> &DeviceChoice {
        self.port.as_ref().unwrap_or(&self.device)
    }

    /// The game that `position` speaks of. `startpos` is the usual start in Chess960 too.
    pub fn chosen_game(&self) -> Arc<Game> {
        match self.chess960 {
            true => Game::chess960(Game::USUAL_START).into(),
            false => self.game.clone(),
        }
    }

    /// The name of the game, for `UCI_Variant`.
    pub fn variant(&self) -> &'static str {
        let is_it = |name: &&str| self.named_game(name).is_some_and(|game| game == *self.game);
        Game::names().find(is_it).unwrap_or(OWN_GAME)
    }

    fn named_game(&self, name: &str) -> Option<Game> {
        let is_960 = name.eq_ignore_ascii_case("chess960");
        Game::named(name, if is_960 { Game::USUAL_START } else { self.seed })
    }

    /// As in Stockfish, `UCI_Elo` wins over `Skill Level`.
    pub fn strength(&self) -> Strength {
        let step = (UCI_ELO.2 - UCI_ELO.1) / SKILL_LEVEL.2;
        let by_level = Elo::new((UCI_ELO.1 + step * self.skill_level) as u16);
        Strength::Rated(if self.limits_strength {
            self.elo
        } else {
            by_level
        })
    }

    pub fn book(&self) -> Option<&Path> {
        self.book_file.as_deref().filter(|_| self.owns_book)
    }

    /// A GUI sends every option, so a file that is named counts only while there is a network.
    pub fn evaluation(&self) -> EvaluationChoice {
        let has_terms = self.has_network == Some(false);
        EvaluationChoice {
            evaluator: if has_terms {
                Some(Evaluator::Terms)
            } else {
                self.width
            },
            needs_network: self.has_network == Some(true),
            file: self.network_file.clone().filter(|_| !has_terms),
        }
    }

    /// What a simulation would be built with.
    pub fn design(&self) -> Design {
        let choice = self.evaluation();
        choice.design(
            self.cores,
            choice.network(&self.game).ok().flatten().as_ref(),
        )
    }

    /// Obeys the words after `setoption`. A bad value changes nothing.
    pub fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let ["name", words @ ..] = words else {
            return Err("expected `setoption name NAME value VALUE`".into());
        };
        let mut parts = words
            .splitn(2, |&word| word == "value")
            .map(|part| part.join(" "));
        let name = parts.next().unwrap_or_default();
        let value = parts.next().unwrap_or_default();

        let is = |option: &str| name.eq_ignore_ascii_case(option);
        let number = |Spin(name, min, max)| {
            let number = whole_number(&value).and_then(|number| u32::try_from(number).ok());
            let number = number.filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| format!("{name} must be from {min} to {max}, not `{value}`"))
        };
        let flag = || {
            let flag = value.to_ascii_lowercase().parse::<bool>();
            flag.map_err(|_| format!("{name} must be true or false, not `{value}`"))
        };
        let text = Some(value.as_str()).filter(|text| !["", EMPTY].contains(text));
        let mut features = Features::NAMED.into_iter();

        if is("Device") {
            let device: DeviceChoice = value.parse().map_err(|cause| format!("Device: {cause}"))?;
            self.device = device.preferring_twin();
        } else if is("Port") {
            self.port = text
                .map(str::parse)
                .transpose()
                .map_err(|cause| format!("Port: {cause}"))?;
        } else if is("UCI_Variant") {
            let names = Vec::from_iter(Game::names()).join(", ");
            self.game = match self.named_game(&value) {
                Some(game) => game.into(),
                None if value == OWN_GAME => self.first_game.clone(),
                None => return Err(format!("UCI_Variant must be one of {names}, not `{value}`")),
            };
        } else if is("Evaluation") {
            self.has_network = Some(match value.to_ascii_lowercase().as_str() {
                "network" => true,
                "terms" => false,
                _ => {
                    return Err(format!(
                        "Evaluation must be network or terms, not `{value}`"
                    ));
                }
            });
        } else if is("EvalFile") {
            let file = text.map(PathBuf::from);
            let choice = EvaluationChoice {
                evaluator: self.width,
                file,
                ..self.evaluation()
            };
            choice
                .network(&self.game)
                .map_err(|error| error.to_string())?;
            self.network_file = choice.file;
        } else if is("Policy") {
            self.policy = Policy::parse(text.unwrap_or_default())
                .map_err(|cause| format!("Policy: {cause}"))?;
        } else if is(THREADS.0) {
            self.threads = Some(number(THREADS)? as usize);
        } else if is(HASH.0) {
            self.hash_megabytes = number(HASH)? as usize;
        } else if is(MULTI_PV.0) {
            self.lines = number(MULTI_PV)? as usize;
        } else if is(MOVE_OVERHEAD.0) {
            self.move_overhead = Duration::from_millis(number(MOVE_OVERHEAD)?.into());
        } else if is(SKILL_LEVEL.0) {
            self.skill_level = number(SKILL_LEVEL)?;
        } else if is(UCI_ELO.0) {
            self.elo = Elo::new(number(UCI_ELO)? as u16);
        } else if is("UCI_LimitStrength") {
            self.limits_strength = flag()?;
        } else if is("UCI_ShowWDL") {
            self.shows_wdl = flag()?;
        } else if is("OwnBook") {
            self.owns_book = flag()?;
        } else if is("BookFile") {
            self.book_file = text.map(PathBuf::from);
        } else if is("SyzygyPath") {
            self.syzygy = text.map(PathBuf::from);
        } else if is("Ponder") {
            // It only tells the GUI that `go ponder` works.
            flag()?;
        } else if is("UCI_Chess960") {
            self.chess960 = flag()?;
        } else if let Some((_, feature)) = features.find(|(name, _)| is(&format!("Feature {name}")))
        {
            let off = Features::ALL.without(self.features);
            self.features = match flag()? {
                true => Features::ALL.without(off.without(feature)),
                false => self.features.without(feature),
            };
        } else {
            let number = Policy::NUMBERS.iter().find(|it| is(it.name));
            let number = number.ok_or_else(|| format!("unknown option `{name}`"))?;
            (self.policy.set(number.name, &value)).map_err(|cause| cause.to_string())?;
        }
        Ok(())
    }
}
