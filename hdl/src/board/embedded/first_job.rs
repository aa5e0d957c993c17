//! Firmware that sends one job over the Wishbone bus, with its frames encoded beforehand.

use std::sync::Arc;

use cellchess_protocol::job::layout::trailer;
use cellchess_protocol::job::{Job, TableImage};
use cellchess_protocol::wire::{Command, Order, Request};
use cellchess_rules::{Game, Position};

/// A report's kind, number and tag.
const REPORT_HEADER_BYTES: usize = 3;

pub(super) fn source() -> String {
    let game = Arc::new(Game::chess());
    let (mut hello, mut orders) = (Vec::new(), Vec::new());
    let command = Command::Hello { session: 1 };
    Request { stamp: 0, command }.encode(&mut hello);

    let rules = TableImage::rules(&game);
    let tables = Order::tables(rules.words());
    let bytes = Job::perft(&Position::start(&game), 3).encode();
    for (number, order) in (0..).zip(tables.chain([Order::Job { tag: 0, bytes }])) {
        order.encode(u16::from(number) + 1, number, &mut orders);
    }

    let leaves_at = REPORT_HEADER_BYTES + trailer::LEAVES.offset / 8;
    include_str!("first_job.c")
        .replace("/* hello */", &listed(&hello))
        .replace("/* orders */", &listed(&orders))
        .replace("0 /* leaves */", &leaves_at.to_string())
}

fn listed(bytes: &[u8]) -> String {
    let line =
        |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|it| format!("{it:#04x},"))).join(" ");
    Vec::from_iter(bytes.chunks(16).map(line)).join("\n    ")
}
