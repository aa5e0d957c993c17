//! How a game is played, and the tags that bring that back when it is resumed.

use std::{fmt, str::FromStr, time::Duration};

use cellchess::device::DeviceChoice;
use cellchess::engine::Level;
use cellchess_formats::pgn::Tags;
use cellchess_protocol::wire::MAX_CORES;

const LEVEL: &str = "CellchessLevel";
const MOVETIME: &str = "CellchessMovetime";
const DEVICE: &str = "CellchessDevice";
const CORES: &str = "CellchessCores";
const TURN_TIMER: &str = "CellchessTurnTimer";

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub strength: Strength,
    pub movetime: Duration,
    /// As it was asked for. From a file, it may be any path.
    pub device: DeviceChoice,
    pub cores: Option<u8>,
    /// The person's time for a turn, in games that have a timer. Zero switches it off.
    pub turn_limit: Duration,
}

impl Settings {
    /// A tag that is missing gives the default, and so does one that makes no sense, with a notice.
    pub fn from_tags(tags: &Tags) -> Self {
        let milliseconds = |text: &str| text.parse::<u32>().ok().filter(|&ms| ms > 0);
        let cores = |text: &str| {
            text.parse()
                .ok()
                .filter(|&n: &u8| (1..=MAX_CORES).contains(&n.into()))
        };
        Self {
            strength: read_tag(tags, LEVEL, |text| text.parse().ok()).unwrap_or(Strength(None)),
            movetime: Duration::from_millis(
                read_tag(tags, MOVETIME, milliseconds)
                    .unwrap_or(2000)
                    .into(),
            ),
            device: read_tag(tags, DEVICE, |text| text.parse().ok()).unwrap_or(DeviceChoice::Auto),
            cores: read_tag(tags, CORES, cores),
            turn_limit: read_tag(tags, TURN_TIMER, |text| turn_limit(text).ok())
                .unwrap_or(Duration::from_secs(15)),
        }
    }

    pub fn write_tags(&self, tags: &mut Tags, has_turn_timer: bool) {
        tags.set(LEVEL, self.strength.to_string());
        tags.set(MOVETIME, self.movetime.as_millis().to_string());
        tags.set(DEVICE, self.device.to_string());
        match self.cores {
            Some(cores) => tags.set(CORES, cores.to_string()),
            // A pasted game must not bring its own.
            None if tags.get(CORES).is_some() => tags.set(CORES, "?"),
            None => {}
        }
        if has_turn_timer {
            tags.set(TURN_TIMER, self.turn_limit.as_secs_f64().to_string());
        }
    }
}

/// A tag's value. One that `parse` refuses does not keep a game from opening.
pub fn read_tag<T>(tags: &Tags, name: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    let text = tags.known(name)?;
    let value = parse(text);
    if value.is_none() {
        notice!("The tag {name} cannot be \"{text}\", so it is ignored.");
    }
    value
}

/// A level, or with none `full`: as deep as the time allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength(pub Option<Level>);

impl FromStr for Strength {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(level) => Ok(Self(Some(level))),
            Err(_) if text.eq_ignore_ascii_case("full") => Ok(Self(None)),
            Err(error) => Err(format!("{error}, or full for none")),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(level) => level.fmt(out),
            None => out.write_str("full"),
        }
    }
}

/// Reads the seconds of the turn timer.
pub fn turn_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = if text == "off" {
        Some(0.0)
    } else {
        text.parse().ok()
    };
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| time.as_secs() <= 86_400)
        .ok_or("it is a number of seconds up to a day, or off")
}
