//! The board's SDRAM: 16 bits wide, with 4 banks of 8,192 rows and 512 columns.

/// Words in a burst, which is one entry of the transposition table.
pub const BURST: u32 = 4;
/// Cycles from a read to its first word. Every chip that the ULX3S has allows 2 up to 100 MHz.
pub const CAS_LATENCY: u32 = 2;
/// From a read to a write, so that the data pins rest for a cycle between the two.
pub const READ_TO_WRITE: u32 = CAS_LATENCY + BURST + 1;
/// Refreshes before the mode is set. One maker asks for eight, and the others for two.
pub const FIRST_REFRESHES: u32 = 8;

/// The chips' least times in cycles, each of the slowest among IS42S16160G-7, MT48LC16M16A2-75
/// and AS4C32M16SB-7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SdramTiming {
    /// From power and a steady clock to the first command.
    pub power_up: u32,
    /// tRCD: from opening a row to reading or writing it.
    pub row_to_column: u32,
    /// tRAS: from opening a row to closing it.
    pub row_open: u32,
    /// tWR: from the last word written to closing the row.
    pub write_recovery: u32,
    /// tRP: from closing a row to opening another.
    pub precharge: u32,
    /// tRFC and tRC: from a refresh, or opening a row, to the next of either.
    pub row_cycle: u32,
    /// The most that refreshes may be apart: 8,192 are due every 64 ms.
    pub refresh_interval: u32,
}

impl SdramTiming {
    pub const fn at(clock_hz: u32) -> Self {
        const fn cycles(clock_hz: u32, nanoseconds: u64) -> u32 {
            (clock_hz as u64 * nanoseconds).div_ceil(1_000_000_000) as u32
        }
        Self {
            power_up: cycles(clock_hz, 200_000),
            row_to_column: cycles(clock_hz, 21),
            row_open: cycles(clock_hz, 45),
            // A chip that closes the row by itself takes a cycle more than the bare tWR.
            write_recovery: 1 + cycles(clock_hz, 8),
            precharge: cycles(clock_hz, 21),
            row_cycle: cycles(clock_hz, 68),
            refresh_interval: cycles(clock_hz, 7_812) - 1,
        }
    }

    /// For a simulation, in which a chip needs no time to power up.
    pub const fn powered(self) -> Self {
        Self {
            power_up: 1,
            ..self
        }
    }

    /// The cycles for which a read, a write or a refresh holds a bank.
    pub fn slot(self) -> u32 {
        let write = self.row_to_column + BURST + self.write_recovery + self.precharge - 1;
        write
            .max(self.row_cycle)
            .max(self.row_open + self.precharge)
    }

    /// The cycles between accesses to different banks: a burst, or until the next is on offer.
    pub fn spacing(self) -> u32 {
        BURST.max(self.row_to_column + 2)
    }

    /// How often the controller asks for a refresh, which may have to wait for a slot to end.
    pub fn refresh_period(self) -> u32 {
        self.refresh_interval - self.slot() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cycles_at_60_mhz_are_those_of_open_controllers() {
        let it = SdramTiming::at(60_000_000);
        let cycles = [
            it.precharge,
            it.row_to_column,
            it.write_recovery,
            it.row_open,
            it.row_cycle,
        ];
        assert_eq!(cycles, [2, 2, 2, 3, 5]);
        assert_eq!((it.refresh_interval, it.slot()), (468, 9));
    }
}
