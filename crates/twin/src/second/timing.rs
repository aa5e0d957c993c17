//! Turns a search's events into cycles.
//!
//! A search waits for each answer, and the searches queue for the units. That is a closed queueing
//! network, which mean value analysis solves. The figures are the design's budget: no RTL has
//! confirmed them.

use cellchess_protocol::timing::Time;

use super::events::{Event, Events};

#[derive(Clone, Copy)]
enum Unit {
    Control,
    Array,
    Lister,
    Network,
    Table,
}

const UNITS: usize = Unit::Table as usize + 1;

/// Each answer takes the control through one step.
const STEP_LATENCY: f64 = 6.0;

/// An event's unit, the cycles for which it holds that, those for which the search waits, and
/// whether an answer comes back.
const COSTS: [(Event, Unit, f64, f64, bool); Event::COUNT] = [
    (Event::Make, Unit::Array, 3.0, 6.0, true),
    (Event::List, Unit::Lister, 4.0, 14.0, true),
    (Event::ListedMove, Unit::Lister, 1.0, 1.0, false),
    (Event::Pass, Unit::Array, 1.0, 6.0, false),
    (Event::Evaluate, Unit::Network, 2.0, 16.0, true),
    (Event::Row, Unit::Network, 1.0, 1.0, false),
    (Event::Probe, Unit::Table, 5.0, 16.0, true),
    (Event::Store, Unit::Table, 5.0, 0.0, false),
    (Event::Learn, Unit::Lister, 2.0, 0.0, false),
];

/// The time that one search takes over `events`, while so many `searches` do the like.
pub(super) fn cycles(events: &Events, searches: usize) -> Time {
    let (mut latency, mut demands) = (1.0, [0.0; UNITS]);
    for (event, unit, holds, waits, is_answered) in COSTS {
        let (times, steps) = (events.0[event as usize] as f64, f64::from(is_answered));
        latency += times * (waits + steps * STEP_LATENCY);
        demands[unit as usize] += times * holds;
        demands[Unit::Control as usize] += times * steps;
    }

    // Each further search finds the queues as the others would have them without it.
    let (mut time, mut ahead) = (latency, [0.0; UNITS]);
    for others in 1..searches {
        let rate = others as f64 / time;
        for (ahead, demand) in ahead.iter_mut().zip(demands) {
            // The request in hand is half done, on average.
            *ahead = rate * demand * (*ahead + 0.5);
        }
        let queueing: f64 = ahead
            .iter()
            .zip(demands)
            .map(|(ahead, it)| ahead * it)
            .sum();
        time = latency + queueing;
    }
    let busiest = demands.into_iter().fold(0.0, f64::max);
    time.max(busiest * searches as f64) as Time
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_search_only_waits_and_a_crowd_is_held_to_the_busiest_unit() {
        let mut events = Events::default();
        events.count(Event::Probe, 1000);
        assert_eq!(cycles(&events, 1), 22_001);
        assert!((22_002..26_000).contains(&cycles(&events, 2)));
        assert!((80_000..88_000).contains(&cycles(&events, 16)));
    }
}
