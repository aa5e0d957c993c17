//! The real openFPGALoader, against a JTAG port of ours behind a Xilinx Virtual Cable.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use super::scripts::Workshop;

/// The states of a test access port that lead to its IDCODE.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Reset,
    Idle,
    SelectDr,
    CaptureDr,
    ShiftDr,
    Elsewhere,
}

struct Tap {
    idcode: u32,
    register: u32,
    state: State,
    /// Five in a row reset it from any state.
    tms_highs: u32,
}

impl Tap {
    /// One cycle of TCK. Gives TDO.
    fn clock(&mut self, tms: bool, tdi: bool) -> bool {
        let tdo = self.register & 1 == 1;
        match self.state {
            State::CaptureDr => self.register = self.idcode,
            State::ShiftDr => self.register = self.register >> 1 | u32::from(tdi) << 31,
            _ => {}
        }
        self.tms_highs = if tms { self.tms_highs + 1 } else { 0 };
        self.state = match (self.state, tms) {
            _ if self.tms_highs >= 5 => State::Reset,
            (State::Reset | State::Idle, false) => State::Idle,
            (State::Idle, true) => State::SelectDr,
            (State::SelectDr, false) => State::CaptureDr,
            (State::CaptureDr | State::ShiftDr, false) => State::ShiftDr,
            _ => State::Elsewhere,
        };
        tdo
    }

    /// Answers one command of the cable's protocol.
    fn serve(&mut self, loader: &mut BufReader<TcpStream>) -> io::Result<()> {
        let (mut command, mut operand) = (Vec::new(), [0; 4]);
        loader.read_until(b':', &mut command)?;
        if command == b"getinfo:" {
            return loader.get_mut().write_all(b"xvcServer_v1.0:2048\n");
        }
        loader.read_exact(&mut operand)?;
        if command == b"settck:" {
            return loader.get_mut().write_all(&operand);
        }
        let cycles = u32::from_le_bytes(operand) as usize;
        let [mut tms, mut tdi, mut tdo] = [(); 3].map(|()| vec![0u8; cycles.div_ceil(8)]);
        loader.read_exact(&mut tms)?;
        loader.read_exact(&mut tdi)?;
        for cycle in 0..cycles {
            let (byte, bit) = (cycle / 8, cycle % 8);
            let level = self.clock(tms[byte] >> bit & 1 == 1, tdi[byte] >> bit & 1 == 1);
            tdo[byte] |= u8::from(level) << bit;
        }
        loader.get_mut().write_all(&tdo)
    }
}

/// What `flash` says to a 25F's board file with this `[loader]`, and a chip of this IDCODE. The
/// loader is let no further than to ask the chip.
fn flash(loader: &str, idcode: u32, status: i32) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        let mut tap = Tap {
            idcode,
            register: 0,
            state: State::Reset,
            tms_highs: 0,
        };
        for stream in listener.incoming() {
            let mut loader = BufReader::new(stream.unwrap());
            while tap.serve(&mut loader).is_ok() {}
        }
    });
    let mut shop = Workshop::new();
    let real = format!(r#"exec openFPGALoader --ip 127.0.0.1 --port {port} "$@""#);
    let script = format!(r#"case "$*" in *--detect) {real} ;; esac; echo accepted; exit 1"#);
    shop.tool("OPENFPGALOADER", &script);
    shop.point("TMPDIR", "");
    let file = format!("version = 1\nname = 'mine'\nbased_on = 'ulx3s-25f'\n[loader]\n{loader}");
    for (name, text) in [("mine.toml", &*file), ("mine.bit", "bits"), ("port", "")] {
        fs::write(shop.path(name), text).unwrap();
    }
    let run = shop.run("flash --board mine.toml --device ./port --bitstream mine.bit");
    run.exits(status).stderr
}

#[test]
#[ignore = "needs openFPGALoader"]
fn chips_of_one_die_are_told_apart() {
    let cable = "cable = 'xvc-client'";
    let said = flash(cable, 0x4111_1043, 1);
    assert!(
        said.contains("accepted") && !said.contains("no IDCODE"),
        "{said}"
    );
    for (idcode, chip) in [
        (0x2111_1043, "LFE5U-12F"),
        (0x0111_1043, "LFE5UM-25F"),
        (0x8111_1043, "LFE5UM5G-25F"),
    ] {
        let said = flash(cable, idcode, 2);
        assert!(said.contains(&format!("the chip is an {chip} ")), "{said}");
    }
}

#[test]
#[ignore = "needs openFPGALoader"]
fn a_name_that_the_loader_lacks_is_refused_before_loading() {
    for kind in ["board", "cable"] {
        let said = flash(&format!("{kind} = 'ulx9s'"), 0x4111_1043, 1);
        assert!(said.contains(&format!("knows no {kind} ulx9s")), "{said}");
    }
}
