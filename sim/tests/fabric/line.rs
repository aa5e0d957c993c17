//! Just enough of a host for a line that loses nothing.

use cellchess_protocol::job::Report;
use cellchess_protocol::wire::{Command, Order, Reply, Request, Unframer};
use cellchess_sim::{Activity, SimulatedFabric};

pub struct Line {
    fabric: Box<dyn SimulatedFabric>,
    orders: u8,
    received: Vec<u8>,
}

impl Line {
    pub fn new(fabric: impl SimulatedFabric + 'static) -> Self {
        let (fabric, orders) = (Box::new(fabric), 0);
        let mut line = Self {
            fabric,
            orders,
            received: Vec::new(),
        };
        line.send(Command::Hello { session: 1 });
        line.reports();
        line
    }

    fn send(&mut self, command: Command) {
        let mut bytes = Vec::new();
        Request { stamp: 0, command }.encode(&mut bytes);
        self.fabric.send(&bytes);
    }

    pub fn order(&mut self, order: Order) {
        let number = self.orders;
        self.orders = number.wrapping_add(1);
        self.send(Command::Order { number, order });
    }

    /// Lets it run for so many moments.
    pub fn wait(&mut self, moments: usize) {
        for _ in 0..moments {
            self.fabric.advance(&mut self.received).unwrap();
        }
    }

    /// Runs until nothing more happens, and gives each report with its tag.
    pub fn reports(&mut self) -> Vec<(u8, Report)> {
        let (mut bytes, mut unframer) = (std::mem::take(&mut self.received), Unframer::default());
        while self.fabric.advance(&mut bytes).unwrap() == Activity::Busy {}
        let frames = bytes.into_iter().filter_map(|byte| unframer.push(byte));
        let replies = frames.map(|frame| Reply::decode(&frame.unwrap()).unwrap());
        let reports = replies.filter_map(|reply| match reply {
            Reply::Report { tag, bytes, .. } => Some((tag, Report::decode(&bytes).unwrap())),
            _ => None,
        });
        reports.collect()
    }
}
