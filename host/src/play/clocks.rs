use std::time::Duration;

use cellchess_formats::pgn::Tags;
use cellchess_rules::Colour;

use super::settings::read_tag;

/// In whole seconds.
const TAGS: [&str; 2] = ["CellchessWhiteSeconds", "CellchessBlackSeconds"];

/// The time that each side has used.
#[derive(Default)]
pub struct Clocks {
    used: [Duration; 2],
    /// By the side to move, since its turn began.
    pub this_turn: Duration,
}

impl Clocks {
    pub fn from_tags(tags: &Tags) -> Self {
        let seconds = |name| read_tag(tags, name, |text| text.parse::<u32>().ok()).unwrap_or(0);
        Self {
            used: TAGS.map(|name| Duration::from_secs(seconds(name).into())),
            this_turn: Duration::ZERO,
        }
    }

    pub fn write_tags(&self, tags: &mut Tags) {
        for (name, used) in TAGS.into_iter().zip(self.used) {
            tags.set(name, used.as_secs().to_string());
        }
    }

    /// Whether `tags` hold clocks at all.
    pub fn are_in(tags: &Tags) -> bool {
        tags.get(TAGS[0]).is_some()
    }

    pub fn charge(&mut self, side: Colour, time: Duration) {
        self.used[side.index()] += time;
        self.this_turn += time;
    }

    /// Such as `3:07` or `1:03:07`.
    pub fn face(&self, side: Colour) -> String {
        let seconds = self.used[side.index()].as_secs();
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
