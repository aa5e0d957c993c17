use std::time::Duration;

use cellchess_rules::Colour;

/// The time that each side has used.
#[derive(Default)]
pub struct Clocks {
    used: [Duration; 2],
    /// By the side to move, since its turn began.
    pub this_turn: Duration,
}

impl Clocks {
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
