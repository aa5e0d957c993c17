//! Turns a search's events into cycles.
//!
//! A search waits for each answer, and the searches queue for the units. That is a closed queueing
//! network, which mean value analysis solves. The waits are a least-squares fit to the cycles of
//! the RTL, and the lockstep tests hold them to it.

use cellchess_protocol::Size;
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
const JOB_CYCLES: f64 = 850.0;
/// A lone search has one bank of lists, and so scans them more slowly.
const LONE_SCAN_CYCLES: f64 = 0.6;

/// An event's unit, the cycles for which it holds that, and those for which the search waits.
const COSTS: [(Event, Unit, f64, f64); Event::COUNT] = [
    (Event::Make, Unit::Array, 8.5, 28.0),
    (Event::List, Unit::Array, 6.0, 36.4),
    (Event::QuietList, Unit::Array, 26.0, 40.1),
    (Event::ListedMove, Unit::Lister, 1.5, 1.0),
    (Event::Pick, Unit::Picker, 2.0, 21.4),
    (Event::Scan, Unit::Picker, 0.25, 0.2),
    (Event::Exchange, Unit::Array, 0.0, 2.9),
    (Event::Pass, Unit::Array, 1.0, 13.6),
    (Event::Row, Unit::Network, 3.0, 1.0),
    (Event::Probe, Unit::Table, 6.0, 32.7),
    (Event::Store, Unit::Table, 6.0, 4.6),
    (Event::Learn, Unit::Lister, 1.0, 8.3),
];

/// The time that one search takes over `events`, while the others of its fabric do the like.
pub(super) fn cycles(events: &Events, size: Size) -> Time {
    let searches = size.searches;
    let (mut latency, mut demands) = (JOB_CYCLES, [0.0; UNITS]);
    for (event, unit, holds, waits) in COSTS {
        let times = events.of(event) as f64;
        latency += times * waits;
        demands[unit as usize] += times * holds;
    }
    if searches == 1 {
        latency += events.of(Event::Scan) as f64 * LONE_SCAN_CYCLES;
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
        let of = |searches| Size::new(searches, cellchess_protocol::Evaluator::NETWORK);
        let mut events = Events::default();
        events.count(Event::Probe, 1000);
        assert_eq!(cycles(&events, of(1)), 33_550);
        assert!((33_551..35_000).contains(&cycles(&events, of(2))));
        assert!((192_000..200_000).contains(&cycles(&events, of(32))));
    }
}
