use cellchess_protocol::wire::{MAX_CORES, VERSION};
use cellchess_sim::SimError;

/// Why a device cannot be used. Each message ends with what to do about it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// A simulation was asked for with too few or too many cores.
    #[error("a fabric has 1 to {MAX_CORES} cores, not {0}")]
    Cores(usize),
    /// There is no such port.
    #[error("there is no port {0}. Plug the board in, and see `cellchess devices` for its name")]
    NoSuchPort(String),
    /// Another program has the port open.
    #[error(
        "{0} is busy. Close the program that has it open, such as another cellchess, a chess GUI, \
         a serial terminal or openFPGALoader"
    )]
    Busy(String),
    /// The user may not open the port.
    #[error(
        "no permission to open {0}. Install the rule that `cellchess devices --udev-rule` prints \
         and plug the board in again, or join the port's group (often dialout) and log in again"
    )]
    NoPermission(String),
    /// The port exists, but cannot be set up as a serial port.
    #[error("cannot use {port} as a serial port: {cause}. See `cellchess devices` for the ports")]
    #[non_exhaustive]
    Unusable {
        /// Its name.
        port: String,
        /// What the system said.
        cause: String,
    },
    /// The port went away while it was in use.
    #[error("{0} was unplugged. Plug the board in again; if it lost power, run `cellchess flash`")]
    Unplugged(String),
    /// Nothing answered the hello.
    #[error(
        "no cellchess fabric answers on {0}: the line is silent. If LED 0 does not blink, load the \
         bitstream with `cellchess flash`: a board forgets it when the power goes, unless it was \
         flashed with --permanent. If it blinks but LED 3 stays dark, this is not the board's port"
    )]
    NoAnswer(String),
    /// The fabric answered at first, and then no more.
    #[error(
        "the board on {0} has gone silent. Check its cable and power, and run `cellchess flash`"
    )]
    Silent(String),
    /// The fabric answers, but one frame never gets through.
    #[error("the line to {0} damages nearly every frame. Try another cable or USB port")]
    Noisy(String),
    /// The bitstream speaks another version of the protocol.
    #[error(
        "the bitstream on {port} speaks protocol version {version}, and this program version \
         {VERSION}. Load a matching bitstream with `cellchess flash`"
    )]
    #[non_exhaustive]
    OtherVersion {
        /// Where the board is.
        port: String,
        /// The bitstream's version.
        version: u8,
    },
    /// The bitstream was built from another design than this program's.
    #[error(
        "the bitstream on {port} is of design {found:08x}, and this program is for design \
         {expected:08x}. Load a matching bitstream with `cellchess flash`"
    )]
    #[non_exhaustive]
    OtherDesign {
        /// Where the board is.
        port: String,
        /// The bitstream's design ID.
        found: u32,
        /// This program's.
        expected: u32,
    },
    /// The fabric no longer knows this host, and has lost its jobs.
    #[error(
        "the board on {0} was reset, or another program took it over. Start again; if it was \
         neither, check the board's power"
    )]
    Restarted(String),
    /// An intact frame said something that cannot be so.
    #[error("the fabric on {port} is faulty: {what}. Run `cellchess selftest`, and flash it again")]
    #[non_exhaustive]
    Faulty {
        /// Where the board is.
        port: String,
        /// What it got wrong.
        what: String,
    },
    /// Opal Kelly's library cannot be loaded.
    #[error(
        "cannot load Opal Kelly's FrontPanel library ({0}). Get the FrontPanel SDK from \
         https://pins.opalkelly.com/downloads, and set CELLCHESS_FRONTPANEL to the library's path"
    )]
    NoFrontPanel(String),
    /// FrontPanel sees no board of the supported model.
    #[error(
        "FrontPanel finds no XEM6010-LX45. Plug it in and power it; on Linux, install the rule \
         that `cellchess devices --udev-rule` prints"
    )]
    NoXem6010,
    /// The XEM6010 did not take a bitstream.
    #[error(
        "cannot load {} onto the XEM6010: {cause}. Check that it was built for an LX45",
        bitstream.display()
    )]
    #[non_exhaustive]
    NotConfigured {
        /// The file.
        bitstream: std::path::PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// No pseudo-terminal could be made or served.
    #[error("cannot serve a pseudo-terminal: {0}")]
    PseudoTerminal(std::io::Error),
    /// `CELLCHESS_SIMULATOR` asks for what is not there.
    #[error(
        "CELLCHESS_SIMULATOR must be rust-hdl, or verilator where that is installed, not {0:?}"
    )]
    NoSuchSimulator(String),
    /// Another variable of the environment has a bad value.
    #[error("{name} must be {expected}")]
    #[non_exhaustive]
    Variable {
        /// Its name.
        name: &'static str,
        /// What it may be.
        expected: &'static str,
    },
    /// A simulation failed.
    #[error(transparent)]
    Simulation(#[from] SimError),
    /// The hello came back as it was sent.
    #[error(
        "{0} echoes our own bytes, so its two wires are joined: by a jumper, or by another design, \
         in which LED 0 will not blink. Remove the one, or replace the other with `cellchess flash`"
    )]
    Echo(String),
    /// Bytes came, but no frame.
    #[error(
        "{0} answers with garbage at every baud rate. If LED 0 does not blink, another design is \
         loaded: run `cellchess flash`. If it does and LED 4 lights, the board's oscillator is not \
         the one that its bitstream was built for"
    )]
    Garbage(String),
    /// The ESP32 that is on some boards answered.
    #[error(
        "an ESP32's prompt answers on {0}, so the FPGA holds the maker's pass-through design, and \
         LED 0 does not blink. Run `cellchess flash`"
    )]
    Esp32(String),
    /// A core and the twin differ on one job.
    #[error(
        "the fabric on {port} gave a wrong answer: {what}. Run `cellchess selftest --minutes 5`, \
         check the board's power, and flash it with a lower --clock-mhz"
    )]
    #[non_exhaustive]
    WrongAnswer {
        /// Where the board is.
        port: String,
        /// The job, and both answers.
        what: String,
    },
}
