//! The flow for the XEM6010's Spartan-6, which only Xilinx ISE 14.7 can route.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cellchess_hdl::board::Sources;

use crate::folder::{Folder, VERILOG};
use crate::progress::Progress;
use crate::tool::Tool;
use crate::tuning::Figures;

/// What builds for the XEM6010.
pub const XTCLSH: Tool = Tool {
    name: "xtclsh",
    variable: "XTCLSH",
    remedy: "It is part of Xilinx ISE 14.7: source ISE's settings64.sh and try again. Or build \
             with --verilog-only, run `xtclsh top.tcl` on a machine that has it, and load top.bit \
             with `flash --bitstream`",
    yowasp_package: None,
};

/// The parts of Opal Kelly's FrontPanel HDL that the design uses. They may not be passed on.
const FRONTPANEL_FILES: [&str; 6] = [
    "okLibrary.v",
    "okCoreHarness.ngc",
    "TFIFO64x8a_64x8b.ngc",
    "okWireOut.ngc",
    "okPipeIn.ngc",
    "okPipeOut.ngc",
];
const FRONTPANEL_FOLDER: &str = "XEM6010-LX45";

pub fn write_project(folder: &Folder, sources: &Sources) -> Result<()> {
    let files = FRONTPANEL_FILES.join(" ");
    let script = format!(
        "\
# Makes the ISE project and top.bit: xtclsh top.tcl
# The files on the second xfile line come from FrontPanelHDL/{FRONTPANEL_FOLDER} in Opal Kelly's SDK.
file delete top.xise
project new top.xise
project set family Spartan6
project set device xc6slx45
project set package fgg484
project set speed -2
xfile add {VERILOG} top.ucf
xfile add {files}
project set top top
process run \"Generate Programming File\" -force rerun_all
project close
"
    );
    folder.write("top.ucf", &sources.constraints)?;
    folder.write("top.tcl", &script)
}

pub fn run(folder: &Folder, progress: &Progress) -> Result<Figures> {
    fetch_frontpanel_files(folder)?;
    progress.step("synthesising, placing and routing with ISE");
    let path = folder.path.join("ise.log");
    folder.run(&XTCLSH, ["top.tcl"], "ise.log", progress)?;

    // ISE exits with 0 after a failed step, and writes a bitstream that misses timing.
    let (log, path) = (folder.read("ise.log")?, path.display());
    ensure!(
        log.contains("Process \"Generate Programming File\" completed successfully"),
        "ISE failed, so there is no bitstream. See {path}"
    );
    ensure!(
        log.contains("All constraints were met."),
        "timing is missed, so there is no bitstream. Try fewer --cores, and see {path}"
    );
    let luts = numbers_after(&log, "Number of Slice LUTs:");
    Ok(Figures {
        fmax_mhz: numbers_after(&log, "(Maximum frequency:").first().copied(),
        luts: luts.first().map(|&count| count as u32),
        luts_available: luts.get(1).map(|&count| count as u32),
        placer_seed: None,
    })
}

fn fetch_frontpanel_files(folder: &Folder) -> Result<()> {
    let sdk = PathBuf::from(env::var_os("FP_PATH").unwrap_or_default()).join(FRONTPANEL_FOLDER);
    for name in FRONTPANEL_FILES {
        let (from, to) = (sdk.join(name), folder.path.join(name));
        if !to.exists() {
            let contents = fs::read(&from).with_context(|| {
                format!(
                    "set FP_PATH to the FrontPanelHDL folder of Opal Kelly's SDK: cannot copy {}",
                    from.display()
                )
            })?;
            folder.write(name, contents)?;
        }
    }
    Ok(())
}

/// The numbers that follow `label` on the last line that has it, which is the routed design's.
fn numbers_after(log: &str, label: &str) -> Vec<f64> {
    let rest = log.lines().rev().find_map(|line| line.split_once(label));
    let rest = rest.map_or(String::new(), |(_, rest)| rest.replace(',', ""));
    let words = rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    words.filter_map(|word| word.parse().ok()).collect()
}
