//! A board file as TOML gives it.

use serde::Deserialize;
use toml::Spanned;

pub type Text = Spanned<String>;
pub type Texts = Spanned<Vec<Text>>;

/// Read before the rest, which a later version may have changed.
#[derive(Deserialize)]
pub struct Version {
    pub version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    _version: i64,
    pub name: Text,
    pub based_on: Option<Text>,
    pub chip: Option<Chip>,
    pub oscillator: Option<Oscillator>,
    pub serial: Option<Serial>,
    pub leds: Option<Leds>,
    pub held: Option<Held>,
    pub sdram: Option<Sdram>,
    pub loader: Option<Spanned<Loader>>,
    pub build: Option<Vec<Build>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chip {
    pub part: Text,
    pub package: Text,
    pub speed: Spanned<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Oscillator {
    pub pin: Text,
    pub mhz: Spanned<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Serial {
    pub rx: Text,
    pub tx: Text,
    pub baud: Spanned<u32>,
    pub usb_id: Option<Text>,
    pub usb_product: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leds {
    pub pins: Texts,
    #[serde(default)]
    pub active_low: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    #[serde(default)]
    pub high: Vec<Text>,
    #[serde(default)]
    pub low: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sdram {
    pub clock: Text,
    pub cke: Option<Text>,
    pub cs_n: Option<Text>,
    pub ras_n: Text,
    pub cas_n: Text,
    pub we_n: Text,
    pub dqm: Texts,
    pub bank: Texts,
    pub address: Texts,
    pub data: Texts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loader {
    pub board: Option<Text>,
    pub cable: Option<Text>,
    #[serde(default)]
    pub fujprog: bool,
    pub bootloader_bytes: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub neurons: Spanned<u32>,
    pub cores: Spanned<u32>,
    pub mhz: Spanned<f64>,
    pub seed: Option<u32>,
}
