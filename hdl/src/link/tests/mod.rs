//! The link at its ports, cycle by cycle, on both simulators.

mod echo_core;
mod recovery;
mod rig;
mod work;

use cellchess_protocol::wire::Order;

fn job(tag: u8, bytes: &[u8]) -> Order {
    Order::Job {
        tag,
        bytes: bytes.to_vec(),
    }
}
