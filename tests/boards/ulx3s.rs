//! The ULX3S top level, bit by bit through its UART.

use std::sync::Arc;

use cellchess_boards::Board;
use cellchess_protocol::job::{Job, TableImage};
use cellchess_rules::{Game, Position};
use cellchess_sim::verilator::Verilator;

use super::pins::{Pins, SEARCHING, on_circuit_board};

const LINKED: u64 = 0b10;
const RECEIVED: u64 = 0b1000;
const DAMAGED: u64 = 0b1_0000;

#[test]
#[ignore = "needs Verilator"]
fn it_finds_its_sdram_and_counts_rightly_with_the_baud_rate_two_percent_off_each_way() {
    let board = Board::standard();
    let mut fabric = board.builds[0].fabric;
    fabric.size = Board::named("ulx3s-25f").unwrap().builds[0].fabric.size;
    let verilog = on_circuit_board(&board.sources(fabric).unwrap().verilog, fabric.clock_hz);
    let verilator = Verilator::find().expect("Verilator is installed");
    let verilator = verilator.flatten(false).optimise(false);
    let model = verilator
        .build(&verilog, "circuit_board", &mut |_| {})
        .unwrap();
    let game = Arc::new(Game::chess());

    for speed in [0.98, 1.02] {
        let pins = Pins::new(&model, fabric.clock_hz, speed, 0);
        assert_eq!(pins.wiring().bench.get("esp32_stay"), 0b11);
        assert_eq!(pins.wiring().bench.get("leds"), 0);

        let mut device = pins.connect();
        assert_eq!(
            device.description(),
            "the hardware design on simulated pins, 1 core"
        );
        device.load(&TableImage::rules(&game)).unwrap();
        pins.wiring().lit = 0;
        let report = device.run(&Job::perft(&Position::start(&game), 2)).unwrap();
        assert_eq!((report.leaves, device.damaged_frames()), (400, 0));
        assert_eq!(pins.wiring().lit, LINKED | SEARCHING | RECEIVED);
        assert_eq!(pins.wiring().bench.get("sdram_fault"), 0);

        drop(device);
        pins.wiring().transmit(b"AT\r\x7e");
        while pins.wiring().step() {}
        assert_eq!(pins.wiring().bench.get("leds"), RECEIVED | DAMAGED);
    }
}
