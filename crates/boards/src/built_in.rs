//! The boards that `--board` knows by name.

use std::sync::LazyLock;

use crate::Board;

macro_rules! files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../constraints/", $name, ".toml")))),+]
    };
}

/// Each name, with the text of its file.
pub(crate) const FILES: [(&str, &str); 9] = files![
    "ulx3s-85f",
    "ulx3s-45f",
    "ulx3s-25f",
    "ulx3s-12f",
    "icepi-zero",
    "icepi-zero-v1.0",
    "colorlight-i5",
    "colorlight-i9",
    "xem6010"
];

/// All of them. The first is the one that a simulation stands for.
pub static BUILT_IN: LazyLock<[Board; FILES.len()]> =
    LazyLock::new(|| FILES.map(|(_, text)| Board::from_file(text).expect("the tests read each")));

#[cfg(test)]
mod tests {
    use cellchess_protocol::Evaluator;
    use cellchess_protocol::timing::Timing;

    use super::*;

    #[test]
    fn each_has_the_name_of_its_file() {
        for ((name, _), board) in FILES.iter().zip(&*BUILT_IN) {
            assert_eq!(*name, board.name);
        }
    }

    #[test]
    fn the_first_icepi_zero_differs_in_its_clock_and_leds_alone() {
        let [first, latest] = ["icepi-zero-v1.0", "icepi-zero"]
            .map(|name| &Board::named(name).unwrap().ecp5().unwrap().pins);
        let moved = first.iter().zip(latest).filter(|(a, b)| a.site != b.site);
        assert_eq!(
            Vec::from_iter(moved.map(|(pin, _)| format!("{} {}", pin.port, pin.site))),
            ["oscillator M2", "leds$0 F16", "leds$1 E15", "leds$2 D14"]
        );
    }

    #[test]
    fn a_simulation_has_the_speeds_of_the_default_board() {
        let (board, timing) = (Board::standard(), Timing::ULX3S);
        let fabric = board.builds[0].fabric;
        assert_eq!(fabric.size.evaluator, Evaluator::NETWORK);
        assert_eq!(fabric.clock_hz, timing.clock_hz);
        assert_eq!(board.ecp5().unwrap().surroundings.baud, timing.baud);
    }
}
