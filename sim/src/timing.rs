//! How long things take on the ULX3S. The twin runs by this clock, and the host projects by it.

use cellchess_hdl::board::{BAUD, ULX3S_85F};

/// A moment or a while, in cycles of the board's clock.
pub type Time = u64;

/// One millisecond.
pub const MILLISECOND: Time = ULX3S_85F.clock_hz as Time / 1000;
/// What USB and the host add to a question and its answer, half each way.
const ROUND_TRIP: Time = MILLISECOND;
/// A start bit, eight of data and a stop bit.
const BITS_PER_BYTE: Time = 10;
/// Flags, header and checksum.
const ORDER_FRAMING: usize = 12;
const REPORT_FRAMING: usize = 9;

/// The serial line. Each direction carries one frame at a time.
#[derive(Default)]
pub struct Wires {
    /// When each direction falls free.
    to_fabric: Time,
    to_host: Time,
}

impl Wires {
    /// When the fabric has an order that the host sends at `sent`. An abort has no `bytes`.
    pub fn order(&mut self, sent: Time, bytes: usize) -> Time {
        carry(&mut self.to_fabric, sent, ORDER_FRAMING + bytes)
    }

    /// When the host has a report that a core finishes at `sent`.
    pub fn report(&mut self, sent: Time, bytes: usize) -> Time {
        carry(&mut self.to_host, sent, REPORT_FRAMING + bytes)
    }
}

fn carry(free: &mut Time, sent: Time, bytes: usize) -> Time {
    let bits = bytes as Time * BITS_PER_BYTE;
    *free = sent.max(*free) + bits * Time::from(ULX3S_85F.clock_hz) / Time::from(BAUD);
    *free + ROUND_TRIP / 2
}

#[cfg(test)]
mod tests {
    use cellchess_hdl::link::wire::{Order, Reply};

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
