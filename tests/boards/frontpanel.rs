//! A simulated XEM6010, behind the library of `frontpanel.c`.
//!
//! Replies pass through the design's own buffer, cycle by cycle. The vendor's host interface
//! cannot be simulated, so this file plays its part.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cellchess_hdl::board::pipes::{
    REPLY_PIPE, REQUEST_PIPE, ReplyBuffer, SIGNATURE, SIGNATURE_WIRE, WAITING_WIRE,
};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{SimulatedFabric, design};

use super::scripts::Workshop;
use crate::link::plugged::Behind;

/// The two bitstreams that the board takes. It fails to start with any other.
pub const OURS: &str = "the fabric";
pub const STRANGERS: &str = "someone else's design";
const DONE_NOT_HIGH: i32 = -3;

pub fn install_library(shop: &mut Workshop) {
    std::fs::write(shop.path("frontpanel.c"), include_str!("frontpanel.c")).unwrap();
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "library", "frontpanel.c"]);
    assert!(
        compile
            .current_dir(shop.path(""))
            .status()
            .unwrap()
            .success()
    );
    shop.point("CELLCHESS_FRONTPANEL", "library");
}

/// Plugs in a blank board. Gives how many more writes it takes before it is unplugged.
pub fn plug_in(shop: &Workshop, behind: Behind) -> Arc<AtomicUsize> {
    let listener = UnixListener::bind(shop.path("xem6010.socket")).unwrap();
    let writes_left = Arc::new(AtomicUsize::new(usize::MAX));
    let buffer = design!(ReplyBuffer::default(); clock, data, valid, ready, read, word, waiting);
    let mut board = Board {
        design: None,
        fabric: behind.fabric(1),
        unbuffered: VecDeque::new(),
        buffer: Bench::new(Simulator::RustHdl, buffer),
        writes_left: writes_left.clone(),
    };
    std::thread::spawn(move || {
        for mut host in listener.incoming().map(Result::unwrap) {
            while board.serve(&mut host).is_ok() {}
        }
    });
    writes_left
}

struct Board {
    design: Option<&'static str>,
    fabric: Box<dyn SimulatedFabric>,
    unbuffered: VecDeque<u8>,
    buffer: Bench,
    writes_left: Arc<AtomicUsize>,
}

impl Board {
    fn serve(&mut self, host: &mut UnixStream) -> io::Result<()> {
        let mut header = [0; 12];
        host.read_exact(&mut header)?;
        let [what, endpoint, length] =
            [0, 1, 2].map(|it| i32::from_ne_bytes(header.as_chunks().0[it]));
        let mut bytes = vec![0; length as usize];
        let (result, answer) = match (what as u8, endpoint as u8) {
            (b'c', _) => {
                host.read_exact(&mut bytes)?;
                self.design = [OURS, STRANGERS]
                    .into_iter()
                    .find(|it| it.as_bytes() == bytes);
                (self.design.map_or(DONE_NOT_HIGH, |_| 0), Vec::new())
            }
            (b'e', _) => (self.design.is_some().into(), Vec::new()),
            (b'u', _) => (length, self.wires()),
            (b'w', REQUEST_PIPE) if length % 2 == 0 => {
                if self.writes_left.fetch_sub(1, Ordering::Relaxed) == 0 {
                    return Err(io::ErrorKind::NotConnected.into());
                }
                host.read_exact(&mut bytes)?;
                self.fabric
                    .send(&Vec::from_iter(bytes.into_iter().step_by(2)));
                (length, Vec::new())
            }
            (b'r', REPLY_PIPE) if length % 2 == 0 => (length, self.read(length / 2)),
            call => panic!("FrontPanel has no call {call:?} of {length} bytes"),
        };
        host.write_all(&[&result.to_ne_bytes(), &answer[..]].concat())
    }

    /// The board runs while the host watches its wires.
    fn wires(&mut self) -> Vec<u8> {
        let mut replies = Vec::new();
        self.fabric.advance(&mut replies).unwrap();
        self.unbuffered.extend(replies);
        while self.buffer.is_high("ready")
            && let Some(byte) = self.unbuffered.pop_front()
        {
            self.buffer.set("data", byte.into());
            self.buffer.set("valid", 1);
            self.buffer.tick();
        }
        self.buffer.set("valid", 0);
        let wire = |address| match address {
            WAITING_WIRE => self.buffer.get("waiting") as u16,
            SIGNATURE_WIRE if self.design == Some(OURS) => SIGNATURE,
            _ => 0,
        };
        (0x20..0x40).map(wire).flat_map(u16::to_ne_bytes).collect()
    }

    fn read(&mut self, words: i32) -> Vec<u8> {
        self.buffer.set("read", 1);
        let word = |_| {
            self.buffer.tick();
            (self.buffer.get("word") as u16).to_le_bytes()
        };
        let bytes = (0..words).flat_map(word).collect();
        self.buffer.set("read", 0);
        bytes
    }
}
