use std::{fmt, str::FromStr};

/// What is to run the fabric, as `--device` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChoice {
    /// A board if one answers, and else the simulated hardware. Never the twin.
    Auto,
    /// A board if one answers, and else the twin. It is what `auto` means to a player.
    BoardOrTwin,
    /// The hardware design, cycle by cycle.
    Rtl,
    /// The fast software twin.
    Twin,
    /// A board on this serial port.
    Port(String),
    /// An XEM6010, through FrontPanel.
    Xem6010,
}

impl DeviceChoice {
    /// The same choice for work that needs speed: where `Auto` finds no board, it takes the twin.
    #[must_use]
    pub fn preferring_twin(self) -> Self {
        match self {
            Self::Auto => Self::BoardOrTwin,
            other => other,
        }
    }
}

/// A name that is neither a device's nor shaped like a port's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a device is auto, rtl, twin, xem6010, or a serial port such as /dev/ttyUSB0 or COM3")]
#[non_exhaustive]
pub struct UnknownDevice;

impl FromStr for DeviceChoice {
    type Err = UnknownDevice;

    fn from_str(name: &str) -> Result<Self, UnknownDevice> {
        let name = name.trim();
        let lower = name.to_ascii_lowercase();
        let is_com_port = lower
            .strip_prefix("com")
            .is_some_and(|it| it.parse::<u16>().is_ok());
        Ok(match lower.as_str() {
            "auto" => Self::Auto,
            "rtl" => Self::Rtl,
            "twin" => Self::Twin,
            "xem6010" => Self::Xem6010,
            _ if name.contains(char::is_control) => return Err(UnknownDevice),
            _ if is_com_port || name.contains(['/', '\\']) => Self::Port(name.to_owned()),
            _ => return Err(UnknownDevice),
        })
    }
}

impl fmt::Display for DeviceChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Auto | Self::BoardOrTwin => "auto",
            Self::Rtl => "rtl",
            Self::Twin => "twin",
            Self::Port(name) => name,
            Self::Xem6010 => "xem6010",
        })
    }
}
