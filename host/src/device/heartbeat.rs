//! When to poll, and when to give up.
//!
//! Time never decides that a frame is lost: it only prompts a poll, whose answer
//! does. So a slow simulation or a loaded machine costs a few polls and no more.

use std::time::{Duration, Instant};

/// A few round trips of a USB serial port that is set to low latency.
const FIRST_GAP: Duration = Duration::from_millis(4);
/// The longest that a lost report can go unnoticed.
const ANSWERED_GAP: Duration = Duration::from_millis(100);
const UNANSWERED_GAP: Duration = Duration::from_millis(500);
/// A poll that is later than this was not merely held up by a loaded machine.
const MAX_LATENESS: Duration = Duration::from_millis(500);

pub(super) struct Heartbeat {
    due: Instant,
    gap: Duration,
    awaiting_answer: bool,
    silence: Duration,
    /// Signs of damage during that silence.
    alarms: u32,
}

impl Heartbeat {
    pub fn new(now: Instant) -> Self {
        Self {
            due: now,
            gap: FIRST_GAP,
            awaiting_answer: false,
            silence: Duration::ZERO,
            alarms: 0,
        }
    }

    /// When the next poll should go.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// How long polls have gone unanswered. A long time in which this program was suspended
    /// or not listening is left out.
    pub fn silence(&self) -> Duration {
        self.silence
    }

    /// Whether the silence is the line's fault. A board that dies may damage a frame or two.
    pub fn hears_noise(&self) -> bool {
        self.alarms > 2
    }

    /// Something was sent that may be lost.
    pub fn sent(&mut self, now: Instant) {
        self.gap = FIRST_GAP;
        self.due = now + self.gap;
    }

    pub fn polled(&mut self, now: Instant) {
        if self.awaiting_answer {
            self.silence += self.gap + now.saturating_duration_since(self.due).min(MAX_LATENESS);
        }
        self.awaiting_answer = true;
        self.gap = UNANSWERED_GAP.min(2 * self.gap);
        self.due = now + self.gap;
    }

    /// The fabric has shown that it hears and works.
    pub fn heard(&mut self, now: Instant) {
        self.awaiting_answer = false;
        self.silence = Duration::ZERO;
        self.alarms = 0;
        self.gap = self.gap.min(ANSWERED_GAP);
        self.due = self.due.min(now + self.gap);
    }

    /// A frame was damaged. Poll at once, but not for every frame of a burst of noise.
    pub fn alarmed(&mut self, now: Instant) {
        self.alarms = self.alarms.saturating_add(1);
        if !self.awaiting_answer {
            self.gap = FIRST_GAP;
            self.due = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_follows_the_clock_while_the_host_listens() {
        let start = Instant::now();
        let mut heartbeat = Heartbeat::new(start);
        for lateness in 0..20 {
            let now = heartbeat.due() + Duration::from_millis(10 * lateness);
            heartbeat.alarmed(now);
            heartbeat.polled(now);
            assert_eq!(heartbeat.silence(), now - start);
        }
        heartbeat.heard(heartbeat.due());
        assert_eq!(heartbeat.silence(), Duration::ZERO);
    }

    #[test]
    fn an_hour_suspended_is_not_an_hour_of_silence() {
        let start = Instant::now();
        let mut heartbeat = Heartbeat::new(start);
        heartbeat.polled(start);
        heartbeat.polled(start + Duration::from_secs(3600));
        assert!(heartbeat.silence() <= UNANSWERED_GAP + MAX_LATENESS);
    }
}
