//! Just enough of a host for a line that loses nothing.

use cellchess_protocol::Generation;
use cellchess_protocol::job::Report;
use cellchess_protocol::wire::{Command, Order, Reply, Request, Unframer};
use cellchess_sim::{Activity, SimulatedFabric};

pub struct Line {
    generation: Generation,
    pub fabric: Box<dyn SimulatedFabric>,
    orders: u8,
}

impl Line {
    pub fn new(fabric: impl SimulatedFabric + 'static, generation: Generation) -> Self {
        let (fabric, orders) = (Box::new(fabric), 0);
        let mut line = Self {
            generation,
            fabric,
            orders,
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

    /// Runs until nothing more happens, and gives each report with its tag.
    pub fn reports(&mut self) -> Vec<(u8, Report)> {
        let (mut bytes, mut unframer) = (Vec::new(), Unframer::default());
        while self.fabric.advance(&mut bytes).unwrap() == Activity::Busy {}
        let frames = bytes.into_iter().filter_map(|byte| unframer.push(byte));
        let replies = frames.map(|frame| Reply::decode(&frame.unwrap()).unwrap());
        let reports = replies.filter_map(|reply| match reply {
            Reply::Report { tag, bytes, .. } => {
                Some((tag, Report::decode_for(self.generation, &bytes).unwrap()))
            }
            _ => None,
        });
        reports.collect()
    }
}
