//! An ECP5 board: its chip, its pins and its loader.

use std::fmt::Write;

use cellchess_hdl::board::ecp5::Surroundings;

use crate::Part;

/// What the open tools and the host need to know of an ECP5 board.
#[derive(Clone, Debug)]
pub struct Ecp5 {
    /// The chip.
    pub part: Part,
    /// As nextpnr names it.
    pub package: &'static str,
    /// Its speed grade.
    pub speed: u8,
    /// What the design is built to suit.
    pub surroundings: Surroundings,
    /// One for each bit of the design's ports.
    pub pins: Vec<Pin>,
    /// The USB vendor and product of its serial port, which other devices may share.
    pub usb_id: Option<(u16, u16)>,
    /// Part of its USB product string that no other kind of device has.
    pub usb_product: Option<String>,
    /// How a bitstream gets onto it.
    pub loading: Loading,
}

/// How a board is loaded.
#[derive(Clone, Debug)]
pub struct Loading {
    /// For openFPGALoader: `--board` or `--cable`, and the name.
    pub target: [String; 2],
    /// Whether fujprog can load it too.
    pub fujprog: bool,
    /// So much of its flash memory, from the start, may hold a bootloader.
    pub bootloader_bytes: u32,
    /// Whether its file says how much, so that the rest may be written even if it is protected.
    pub may_unprotect: bool,
}

/// Where one bit of a port leaves the chip.
#[derive(Clone, Debug)]
pub struct Pin {
    /// Such as `rx` or `sdram_data[3]`.
    pub port: String,
    /// The ball or lead, such as `M1`.
    pub site: String,
    /// The line of the board's file that says so.
    pub line: usize,
}

impl Pin {
    /// `input`, `output` or `inout`.
    pub fn direction(&self) -> &'static str {
        match self.port.as_str() {
            "oscillator" | "rx" => "input",
            port if port.starts_with("sdram_data") => "inout",
            _ => "output",
        }
    }

    fn options(&self) -> &'static str {
        match self.port.split(['$', '[']).next().unwrap_or_default() {
            "oscillator" => "PULLMODE=NONE",
            // The line is then idle while nothing drives it.
            "rx" => "PULLMODE=UP",
            "tx" | "high" => "PULLMODE=UP DRIVE=4",
            "leds" | "low" => "PULLMODE=NONE DRIVE=4",
            _ => "PULLMODE=NONE DRIVE=4 SLEWRATE=FAST",
        }
    }
}

impl Ecp5 {
    /// The pins as an LPF file. nextpnr derives the fabric's clock from the oscillator and the PLL.
    pub(crate) fn constraints(&self) -> String {
        let megahertz = f64::from(self.surroundings.oscillator_hz) / 1e6;
        let mut text = format!("FREQUENCY PORT \"oscillator\" {megahertz} MHZ;\n");
        for pin @ Pin { port, site, .. } in &self.pins {
            let options = pin.options();
            let _ = writeln!(text, "LOCATE COMP \"{port}\" SITE \"{site}\";");
            let _ = writeln!(text, "IOBUF PORT \"{port}\" IO_TYPE=LVCMOS33 {options};");
        }
        text
    }
}
