use cellchess_hdl::board::{Configuration, ConfigurationError, Sources, ecp5, xem6010};
use cellchess_protocol::{Evaluator, Tables};

use crate::{BUILT_IN, Ecp5};

/// A board, and the fabrics that are known to fit it.
#[derive(Clone, Debug)]
pub struct Board {
    /// Fit for a folder's name.
    pub name: String,
    /// How it is built for, loaded and found.
    pub family: Family,
    /// At least one, and at most one for each evaluator. The first is the default.
    pub builds: Vec<KnownBuild>,
}

/// As many cores as fit, and a clock that they meet.
#[derive(Clone, Copy, Debug)]
pub struct KnownBuild {
    /// Those, and the evaluator.
    pub fabric: Configuration,
    /// The placer's seed with which they do, with the pinned tools.
    pub seed: u32,
}

/// Boards that share their tools and their way to the host.
#[derive(Clone, Debug)]
pub enum Family {
    /// An ECP5 behind a serial port, with open tools.
    Ecp5(Box<Ecp5>),
    /// A Spartan-6 behind FrontPanel, with Xilinx ISE.
    OpalKelly,
}

impl Family {
    /// Those that its chip has the block RAM for.
    pub fn tables(&self) -> Tables {
        match self {
            Self::Ecp5(chip) if chip.part.die == 25 => Tables::Small,
            Self::Ecp5(chip) if chip.part.die == 85 => Tables::Large,
            _ => Tables::Medium,
        }
    }
}

impl Board {
    /// The built-in board of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|board| board.name == name)
    }

    /// The ULX3S 85F, which a simulation stands for.
    pub fn standard() -> &'static Self {
        &BUILT_IN[0]
    }

    /// Its chip and pins, if it has an ECP5.
    pub fn ecp5(&self) -> Option<&Ecp5> {
        match &self.family {
            Family::Ecp5(ecp5) => Some(ecp5),
            Family::OpalKelly => None,
        }
    }

    /// What fits with `evaluator`, if anything does.
    pub fn build_with(&self, evaluator: Evaluator) -> Option<KnownBuild> {
        let mut builds = self.builds.iter().copied();
        builds.find(|build| build.fabric.size.evaluator == evaluator)
    }

    /// Generates the design, which takes seconds.
    pub fn sources(&self, fabric: Configuration) -> Result<Sources, ConfigurationError> {
        match &self.family {
            Family::Ecp5(chip) => Ok(Sources {
                verilog: ecp5::verilog(fabric, chip.surroundings)?,
                constraints: chip.constraints(),
            }),
            Family::OpalKelly => xem6010::sources(fabric),
        }
    }

    /// The next clock that it can make which is at least a tenth slower than `clock_hz`.
    pub fn slower_clock(&self, clock_hz: u32) -> Option<u32> {
        ecp5::clock_at_most(self.ecp5()?.surroundings.oscillator_hz, clock_hz / 10 * 9)
    }
}
