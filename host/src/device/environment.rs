//! The settings of a device that come from the environment, and so reach it under a GUI too.

use cellchess_boards::Board;
use cellchess_protocol::timing::{BAUD_RATES, Timing};
use cellchess_protocol::{Evaluator, Tables};

use super::DeviceError;

/// The speeds that a simulation stands for.
pub(super) fn timing(evaluator: Evaluator) -> Result<Timing, DeviceError> {
    let milliseconds = |text: &str| text.parse::<u32>().ok().filter(|&it| it <= 1000);
    let round_trip = read(
        "CELLCHESS_ROUND_TRIP_MS",
        "a number from 0 to 1000",
        milliseconds,
    )?;
    let rate = |text: &str| text.parse().ok().filter(|it| BAUD_RATES.contains(it));
    let baud = read(
        "CELLCHESS_BAUD",
        "a rate that a board may have, such as 115200",
        rate,
    )?;
    let build = Board::standard().build_with(evaluator);
    Ok(Timing {
        round_trip_us: round_trip.map_or(Timing::ULX3S.round_trip_us, |it| 1000 * it),
        clock_hz: build.map_or(Timing::ULX3S.clock_hz, |it| it.fabric.clock_hz),
        baud: baud.unwrap_or(Timing::ULX3S.baud),
    })
}

/// Those of a simulation, which may stand for a smaller chip.
pub(super) fn tables() -> Result<Tables, DeviceError> {
    let named = |text: &str| {
        Tables::NAMED
            .into_iter()
            .find(|it| text.eq_ignore_ascii_case(it.0))
    };
    let tables = read("CELLCHESS_TABLES", "small, medium or large", named)?;
    Ok(tables.map_or(Tables::Large, |it| it.1))
}

pub(super) fn allows_sdram() -> Result<bool, DeviceError> {
    let switch = |text: &str| {
        ["off", "on"]
            .iter()
            .position(|it| text.eq_ignore_ascii_case(it))
    };
    Ok(read("CELLCHESS_SDRAM", "on or off", switch)? != Some(0))
}

/// An empty variable is as good as none.
fn read<T>(
    name: &'static str,
    expected: &'static str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, DeviceError> {
    match std::env::var_os(name)
        .unwrap_or_default()
        .to_string_lossy()
        .trim()
    {
        "" => Ok(None),
        text => parse(text)
            .map(Some)
            .ok_or(DeviceError::Variable { name, expected }),
    }
}
