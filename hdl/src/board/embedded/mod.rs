//! The fabric for someone else's design: no PLL, no UART, no SDRAM and no vendor's primitive.

mod first_job;
mod streams;
mod wishbone;

use super::{Configuration, ConfigurationError, verilog_of};
use streams::ByteStreams;
use wishbone::WishboneFabric;

/// What such a fabric tells the host, unless its user knows better. LiteX's boards often run at it.
pub const USUAL_CLOCK_HZ: u32 = 50_000_000;

/// The name and the text of each file that a user needs. Generating them takes seconds.
pub fn files(fabric: Configuration) -> Result<[(&'static str, String); 4], ConfigurationError> {
    let fabric = fabric.checked()?;
    let commented = |ports: &str| {
        let about = include_str!("about.txt")
            .replace("{version}", env!("CARGO_PKG_VERSION"))
            .replace("{cores}", &fabric.size.searches.to_string())
            .replace("{evaluator}", &fabric.size.evaluator.to_string())
            .replace("{mhz}", &fabric.clock_mhz().to_string());
        let lines = ports.lines().chain([""]).chain(about.lines());
        String::from_iter(lines.map(|line| format!("// {line}").trim_end().to_owned() + "\n"))
    };
    let streams = verilog_of(&mut ByteStreams::new(fabric), "cellchess_fabric");
    let wishbone = verilog_of(&mut WishboneFabric::new(fabric), "cellchess_wishbone");
    Ok([
        ("cellchess_fabric.v", commented(streams::PORTS) + &streams),
        (
            "cellchess_wishbone.v",
            commented(wishbone::PORTS) + &wishbone,
        ),
        ("cellchess.vlt", include_str!("waivers.vlt").to_owned()),
        ("cellchess_first_job.c", first_job::source()),
    ])
}
