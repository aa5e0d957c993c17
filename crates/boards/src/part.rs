//! The sizes of ECP5, and how JTAG and a bitstream name them.

use std::fmt;

/// One size of LFE5U.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its LUTs in thousands, as its name has them.
    pub size: u8,
    /// The size whose die it has, and so whose database in nextpnr.
    pub die: u8,
    idcode: u32,
    pub(crate) packages: &'static [&'static str],
}

const SMALL_PACKAGES: &[&str] = &["CABGA256", "CABGA381", "CSFBGA285", "TQFP144"];

impl Part {
    /// Smallest first.
    pub const ALL: [Self; 4] = [
        Self::new(12, 25, 0x2111_1043, SMALL_PACKAGES),
        Self::new(25, 25, 0x4111_1043, SMALL_PACKAGES),
        Self::new(
            45,
            45,
            0x4111_2043,
            &["CABGA256", "CABGA381", "CABGA554", "CSFBGA285", "TQFP144"],
        ),
        Self::new(
            85,
            85,
            0x4111_3043,
            &["CABGA381", "CABGA554", "CABGA756", "CSFBGA285"],
        ),
    ];

    const fn new(size: u8, die: u8, idcode: u32, packages: &'static [&'static str]) -> Self {
        Self {
            size,
            die,
            idcode,
            packages,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "LFE5U-{}F", self.size)
    }
}

/// A chip's JTAG IDCODE. Only its top four bits tell a 12F from a 25F, or an LFE5U from an LFE5UM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdCode(pub u32);

impl IdCode {
    /// The one that a bitstream asks the chip to check. `None` if the file is not an ECP5's.
    pub fn of_bitstream(bytes: &[u8]) -> Option<Self> {
        const PREAMBLE: [u8; 4] = [0xff, 0xff, 0xbd, 0xb3];
        const VERIFY_ID: [u8; 4] = [0xe2, 0, 0, 0];
        let commands = &bytes[bytes.windows(4).position(|it| it == PREAMBLE)?..];
        let mut first_commands = commands.windows(8).take(64);
        let operand = first_commands.find_map(|it| it.strip_prefix(&VERIFY_ID))?;
        Some(Self(u32::from_be_bytes(operand.try_into().ok()?)))
    }

    /// Whether it is that of `part`.
    pub fn fits(self, part: Part) -> bool {
        self.0 == part.idcode
    }

    fn part_name(self) -> Option<String> {
        let exact = Part::ALL.into_iter().find(|&part| self.fits(part));
        let family = match self.0 >> 28 {
            0 => "LFE5UM",
            8 => "LFE5UM5G",
            _ => return exact.map(|part| part.to_string()),
        };
        let has_die = |part: &Part| (part.idcode ^ self.0) & 0x0fff_ffff == 0;
        let die = Part::ALL.into_iter().find(has_die)?.die;
        Some(format!("{family}-{die}F"))
    }
}

/// Such as `an LFE5U-12F (IDCODE 0x21111043)`.
impl fmt::Display for IdCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.part_name() {
            Some(name) => write!(out, "an {name}")?,
            None => write!(out, "another chip")?,
        }
        write!(out, " (IDCODE {:#010x})", self.0)
    }
}
