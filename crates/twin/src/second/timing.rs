//! Turns a search's events into cycles.
//!
//! A search waits for each answer, and the searches queue for the units. That is a closed queueing
//! network, which mean value analysis solves. The waits are a least-squares fit to the cycles of
//! the RTL, and the lockstep tests hold them to it.

use cellchess_protocol::timing::Time;

use super::events::{Event, Events};

#[derive(Clone, Copy)]
enum Unit {
    Table,
    Array,
    Lister,
    Picker,
    Network,
}

const UNITS: usize = Unit::Network as usize + 1;

/// To set up a job's board, and to report.
const JOB_CYCLES: f64 = 540.0;

/// An event's unit, the cycles for which it holds that, and those for which the search waits.
const COSTS: [(Event, Unit, f64, f64); Event::COUNT] = [
    (Event::Make, Unit::Array, 4.0, 31.0),
    (Event::List, Unit::Array, 12.0, 12.0),
    (Event::ListedMove, Unit::Lister, 1.0, 3.1),
    (Event::Pick, Unit::Picker, 5.0, 20.0),
    (Event::Pass, Unit::Array, 1.0, 19.4),
    // The network works while the table is probed.
    (Event::Evaluate, Unit::Network, 8.0, 0.0),
    (Event::Row, Unit::Network, 2.0, 1.7),
    (Event::Probe, Unit::Table, 10.0, 64.0),
    (Event::Store, Unit::Table, 10.0, 5.2),
    (Event::Learn, Unit::Lister, 1.0, 8.1),
];

/// The time that one search takes over `events`, while so many `searches` do the like.
pub(super) fn cycles(events: &Events, searches: usize) -> Time {
    let (mut latency, mut demands) = (JOB_CYCLES, [0.0; UNITS]);
    for (event, unit, holds, waits) in COSTS {
        let times = events.0[event as usize] as f64;
        latency += times * waits;
        demands[unit as usize] += times * holds;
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
        assert_eq!(cycles(&events, 1), 64_540);
        assert!((64_541..66_000).contains(&cycles(&events, 2)));
        assert!((320_000..330_000).contains(&cycles(&events, 32)));
    }
}
