//! The open flow for an ECP5: yosys, then nextpnr around our fitter, then ecppack.

use anyhow::{Context, Result, bail};
use cellchess_hdl::board::{Board, Ecp5, Sources};

use super::ecp5_script;
use super::fitting::Fitting;
use super::folder::{DRAFT_BITSTREAM, Folder, fingerprint};
use super::{Figures, Progress, Tool, Tuning, clock_mhz};

pub(super) const CONSTRAINTS: &str = "top.lpf";
const SCRIPT: &str = "synthesis.ys";
pub(super) const NETLIST: &str = "netlist.json";
/// Says what the netlist was made from, so that another seed need not make it again.
const NETLIST_STAMP: &str = "netlist.stamp";
pub(super) const ROUTED: &str = "top.config";

/// The recorded seed, and this many in all before giving up.
const SEEDS_TRIED: usize = 5;

const fn open_tool(name: &'static str, variable: &'static str) -> Tool {
    let remedy = "Add --install-tools to have it installed, or put it on PATH";
    Tool {
        name,
        variable,
        remedy,
    }
}

const YOSYS: Tool = open_tool("yosys", "YOSYS");
pub(super) const NEXTPNR: Tool = open_tool("nextpnr-ecp5", "NEXTPNR_ECP5");
const ECPPACK: Tool = open_tool("ecppack", "ECPPACK");
pub const OPEN_TOOLS: [Tool; 3] = [YOSYS, NEXTPNR, ECPPACK];

/// Writes what the tools read besides the Verilog.
pub(super) fn write_project(folder: &Folder, sources: &Sources) -> Result<()> {
    folder.write(CONSTRAINTS, &sources.constraints)?;
    folder.write(SCRIPT, &ecp5_script::script(&sources.verilog))
}

pub(super) fn run(
    board: &Board,
    chip: &Ecp5,
    tuning: &Tuning,
    folder: &Folder,
    progress: &Progress,
) -> Result<Figures> {
    synthesise(folder, progress)?;
    let fitting = Fitting::start(board, chip, tuning, folder, progress)?;

    let seeds = match tuning.placer_seeds.as_slice() {
        [] => (chip.placer_seed..).take(SEEDS_TRIED).collect(),
        chosen => chosen.to_vec(),
    };
    let (clock_mhz, mut best_mhz) = (clock_mhz(board), 0f64);
    for seed in seeds {
        let Some(figures) = fitting.attempt(seed)? else {
            continue;
        };
        let fmax_mhz = figures.fmax_mhz.context("nextpnr timed no clock")?;
        if fmax_mhz >= clock_mhz {
            progress.step("packing the bitstream with ecppack");
            let log = folder.path.join("ecppack.log");
            ECPPACK.run(["--compress", ROUTED, DRAFT_BITSTREAM], &log, progress)?;
            return Ok(figures);
        }
        progress.step(&format!("seed {seed} reaches only {fmax_mhz:.2} MHz"));
        best_mhz = best_mhz.max(fmax_mhz);
        folder.remove(ROUTED)?;
    }
    if best_mhz == 0.0 {
        bail!("no seed routes, so there is no bitstream. Try fewer --cores");
    }
    bail!(
        "timing is missed, so there is no bitstream: the clock is {clock_mhz} MHz, and the best \
         route reaches {best_mhz:.2} MHz. Try another --placer-seed, fewer --cores or a lower \
         --clock-mhz. The critical paths are in the logs in {}",
        folder.path.display()
    )
}

fn synthesise(folder: &Folder, progress: &Progress) -> Result<()> {
    let script = folder.read(SCRIPT)?;
    let stamp = fingerprint((&folder.design, &script, YOSYS.find()));
    let is_current = folder.read(NETLIST_STAMP).is_ok_and(|old| old == stamp);
    if is_current && folder.path.join(NETLIST).is_file() {
        progress.step("the netlist is up to date");
        return Ok(());
    }
    progress.step("synthesising with yosys");
    folder.remove(NETLIST_STAMP)?;
    let ran = YOSYS.run([SCRIPT], &folder.path.join("yosys.log"), progress);
    if ran.is_err() {
        let log = folder.read("yosys.log").unwrap_or_default();
        for (sign, fault) in [
            ("ERROR: Latch inferred", "a latch"),
            ("selection is not empty", "a latch"),
            ("found logic loop", "a logic loop"),
        ] {
            if log.contains(sign) {
                return ran.context(format!("the design has {fault}"));
            }
        }
    }
    ran.and_then(|()| folder.write(NETLIST_STAMP, &stamp))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn synthesis_of(body: &str) -> Result<()> {
        let ports = "input clock, input a, input b, output reg y";
        let verilog = format!("module top({ports});\n{body}\nendmodule\n");
        let out = tempfile::tempdir()?;
        let folder = Folder::open(out.path(), &verilog)?;
        folder.write(crate::VERILOG, &verilog)?;
        folder.write(SCRIPT, &ecp5_script::script(&verilog))?;
        synthesise(&folder, &Progress::new())
    }

    #[test]
    #[ignore = "needs yosys"]
    fn a_latch_or_a_logic_loop_stops_the_build() {
        let fault = |body| synthesis_of(body).unwrap_err().to_string();
        assert_eq!(fault("always @* if (a) y = b;"), "the design has a latch");
        let a_loop = "wire x = y ^ a; always @* y = x & b;";
        assert_eq!(fault(a_loop), "the design has a logic loop");
        let ripple = "wire [2:0] r = {r[1:0] & {a, b}, a}; always @(posedge clock) y <= r[2];";
        synthesis_of(ripple).unwrap();
    }
}
