//! How long things take on a board. The twin runs by this clock, and the host projects by it.

/// A moment or a while, in cycles of the board's clock.
pub type Time = u64;

/// The rates that a board's serial line may have, fastest first. The host tries each.
pub const BAUD_RATES: [u32; 8] = [
    3_000_000, 2_000_000, 1_500_000, 1_000_000, 921_600, 460_800, 230_400, 115_200,
];

/// A start bit, eight of data and a stop bit.
pub const BITS_PER_BYTE: Time = 10;
/// Flags, header and checksum.
const ORDER_FRAMING: usize = 12;
const REPORT_FRAMING: usize = 9;

/// The speeds of a fabric and of its link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub clock_hz: u32,
    /// Bits a second, each way.
    pub baud: u32,
    /// What USB and the host add to a question and its answer, half each way.
    pub round_trip_us: u32,
}

impl Timing {
    /// The default board, which a simulation stands for.
    pub const ULX3S: Self = Self {
        clock_hz: 90_000_000,
        baud: BAUD_RATES[0],
        round_trip_us: 1000,
    };

    pub const fn millisecond(self) -> Time {
        self.clock_hz as Time / 1000
    }

    /// How many times as long a byte takes as on the default board, in whole times.
    pub const fn slowness(self) -> u32 {
        Self::ULX3S.baud.div_ceil(self.baud)
    }

    /// Half a round trip.
    pub const fn one_way(self) -> Time {
        self.millisecond() * self.round_trip_us as Time / 2000
    }
}

/// One millisecond on the default board.
pub const MILLISECOND: Time = Timing::ULX3S.millisecond();

/// The serial line. Each direction carries one frame at a time.
pub struct Wires {
    timing: Timing,
    /// When each direction falls free.
    to_fabric: Time,
    to_host: Time,
}

impl Wires {
    pub fn new(timing: Timing) -> Self {
        Self {
            timing,
            to_fabric: 0,
            to_host: 0,
        }
    }

    /// When the fabric has an order that the host sends at `sent`. An abort has no `bytes`.
    pub fn order(&mut self, sent: Time, bytes: usize) -> Time {
        carry(
            self.timing,
            &mut self.to_fabric,
            sent,
            ORDER_FRAMING + bytes,
        )
    }

    /// When the host has a report that a core finishes at `sent`.
    pub fn report(&mut self, sent: Time, bytes: usize) -> Time {
        carry(self.timing, &mut self.to_host, sent, REPORT_FRAMING + bytes)
    }
}

fn carry(timing: Timing, free: &mut Time, sent: Time, bytes: usize) -> Time {
    let bits = bytes as Time * BITS_PER_BYTE;
    *free = sent.max(*free) + bits * Time::from(timing.clock_hz) / Time::from(timing.baud);
    *free + timing.one_way()
}

#[cfg(test)]
mod tests {
    use crate::wire::{Order, Reply};

    use super::*;

    #[test]
    fn the_framing_is_the_wire_format_s() {
        let (mut order, mut report) = (Vec::new(), Vec::new());
        Order::Abort { tag: 0 }.encode(0, 0, &mut order);
        let (number, tag, bytes) = (0, 0, Vec::new());
        Reply::Report { number, tag, bytes }.encode(&mut report);
        assert_eq!([order.len(), report.len()], [ORDER_FRAMING, REPORT_FRAMING]);
    }
}
