//! `cellchess selftest`: proves a device with known answers.

use anyhow::{Result, ensure};
use cellchess::device::Device;
use serde_json::json;

use super::global::Global;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> Result<()> {
    check(&mut global.open_engine()?.into_device(), global)
}

pub fn check(device: &mut Device, global: &Global) -> Result<()> {
    let checks = device.selftest()?;
    let failed = checks.iter().filter(|check| !check.passed()).count();
    let damaged_frames = device.damaged_frames();
    if global.json {
        let result = json!({
            "device": device.description(),
            "ok": failed == 0,
            "checks": checks,
            "damaged_frames": damaged_frames,
        });
        say!("{result}")?;
    } else {
        for check in &checks {
            let (core, name, found) = (check.core, check.name, &check.found);
            if !check.passed() {
                say!(
                    "FAILED  core {core}: {name}: {found}, not {}",
                    check.expected
                )?;
            } else if core == 0 {
                say!("ok      {name}: {found}")?;
            }
        }
        if damaged_frames > 0 {
            say!("The line damaged {damaged_frames} frames, and all were made good.")?;
        }
    }
    ensure!(
        failed == 0,
        "{failed} of {} answers are wrong. If this is a board, check its power, and flash it again \
         with a lower --clock-mhz",
        checks.len()
    );
    if !global.json {
        say!(
            "All {} answers are right, from {}.",
            checks.len(),
            device.description()
        )?;
    }
    Ok(())
}
