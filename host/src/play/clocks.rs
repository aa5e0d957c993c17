//! The clocks: the time that each side has used, and under a time control the time that it has left.

use std::{fmt, str::FromStr, time::Duration};

use cellchess_formats::pgn::{Element, Tags};
use cellchess_rules::Colour;

use super::settings::read_tag;

/// In whole seconds.
const USED: [&str; 2] = ["CellchessWhiteSeconds", "CellchessBlackSeconds"];
/// In seconds, to a thousandth.
const LEFT: [&str; 2] = ["CellchessWhiteLeft", "CellchessBlackLeft"];
const CONTROL: &str = "CellchessClock";
const LONGEST: Duration = Duration::from_secs(24 * 3600);
/// Below this a clock shows tenths.
const SCRAMBLE: Duration = Duration::from_secs(20);

/// Each side's time for the game, and what each of its moves adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

/// Minutes and seconds, as in `5+3`.
impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, unit: f64| seconds(text, unit).filter(|&time| time <= LONGEST);
        let times = time(minutes, 60.0)
            .filter(|base| !base.is_zero())
            .zip(time(increment, 1.0));
        let (base, increment) = times.ok_or(
            "a clock is minutes for the game, up to a day, and seconds for each move, as in 5+3",
        )?;
        Ok(Self { base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{}+{}",
            (self.base.as_secs_f64() / 60.0) as f32,
            self.increment.as_secs_f64()
        )
    }
}

fn seconds(text: &str, unit: f64) -> Option<Duration> {
    let milliseconds = (text.trim().parse::<f64>().ok()? * unit * 1e3).round();
    Duration::try_from_secs_f64(milliseconds / 1e3).ok()
}

#[derive(Default)]
pub struct Clocks {
    used: [Duration; 2],
    control: Option<TimeControl>,
    left: [Duration; 2],
    /// By the side to move, since its turn began.
    pub this_turn: Duration,
}

impl Clocks {
    pub fn new(control: Option<TimeControl>) -> Self {
        let mut clocks = Self::default();
        control
            .into_iter()
            .for_each(|control| clocks.set_control(control));
        clocks
    }

    pub fn from_tags(tags: &Tags) -> Self {
        let used = |name| read_tag(tags, name, |text| text.parse::<u32>().ok()).unwrap_or(0);
        let control = read_tag(tags, CONTROL, |text| text.parse::<TimeControl>().ok());
        let left =
            |name| read_tag(tags, name, |text| seconds(text, 1.0)).or(control.map(|it| it.base));
        Self {
            used: USED.map(|name| Duration::from_secs(used(name).into())),
            control,
            left: LEFT.map(|name| left(name).unwrap_or_default()),
            this_turn: Duration::ZERO,
        }
    }

    pub fn write_tags(&self, tags: &mut Tags) {
        for (name, used) in USED.into_iter().zip(self.used) {
            tags.set(name, used.as_secs().to_string());
        }
        let Some(control) = self.control else {
            return LEFT
                .into_iter()
                .chain([CONTROL])
                .for_each(|name| tags.remove(name));
        };
        tags.set(
            "TimeControl",
            format!(
                "{}+{}",
                control.base.as_secs_f64(),
                control.increment.as_secs_f64()
            ),
        );
        tags.set(CONTROL, control.to_string());
        for (name, left) in LEFT.into_iter().zip(self.left) {
            tags.set(name, format!("{:.3}", left.as_secs_f64()));
        }
    }

    /// The time that `side` has left, as the comment that other programs read after a move.
    pub(super) fn comment(&self, side: Colour) -> Option<Element> {
        let seconds = self.left(side)?.as_secs();
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        Some(Element::Comment(format!(
            "[%clk {hours}:{minutes:02}:{seconds:02}]"
        )))
    }

    /// Whether `element` is such a comment, and holds nothing else.
    pub(super) fn is_comment(element: &Element) -> bool {
        let Element::Comment(text) = element else {
            return false;
        };
        let time = text
            .trim()
            .strip_prefix("[%clk ")
            .and_then(|it| it.strip_suffix(']'));
        time.is_some_and(|it| it.bytes().all(|byte| byte == b':' || byte.is_ascii_digit()))
    }

    /// Whether `tags` hold clocks at all.
    pub fn are_in(tags: &Tags) -> bool {
        tags.get(USED[0]).is_some()
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.control
    }

    /// A control other than the one in force starts both clocks afresh.
    pub fn set_control(&mut self, control: TimeControl) {
        if self.control.replace(control) != Some(control) {
            self.left = [control.base; 2];
        }
    }

    pub fn left(&self, side: Colour) -> Option<Duration> {
        self.control.map(|_| self.left[side.index()])
    }

    pub(super) fn charge(&mut self, side: Colour, time: Duration) {
        self.used[side.index()] += time;
        self.left[side.index()] = self.left[side.index()].saturating_sub(time);
    }

    /// After a move of `side`.
    pub(super) fn press(&mut self, side: Colour) {
        let increment = self.control.map_or(Duration::ZERO, |it| it.increment);
        self.left[side.index()] = self.left[side.index()].saturating_add(increment);
    }

    /// When a move of `side` is taken back, so is its increment, unless that would lose on time.
    pub(super) fn take_back(&mut self, side: Colour) {
        let increment = self.control.map_or(Duration::ZERO, |it| it.increment);
        let left = &mut self.left[side.index()];
        if *left > increment {
            *left -= increment;
        }
    }

    /// The time left or, with no control, used. Such as `3:07`, `1:03:07` or `0:09.4`.
    pub fn face(&self, side: Colour) -> String {
        let time = self.left(side).unwrap_or(self.used[side.index()]);
        let seconds = time.as_secs();
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            _ if self.control.is_some() && time < SCRAMBLE => {
                format!("0:{seconds:02}.{}", time.subsec_millis() / 100)
            }
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
