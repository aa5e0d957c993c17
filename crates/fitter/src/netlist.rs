//! The packed design, as far as it matters to placing and routing it.

use std::collections::BTreeMap;

use crate::delay::{self, CellDelay};
use crate::error::FitError;
use crate::json::{self, Design};
use crate::site::Site;

pub type CellId = u32;

/// Wired to its own neighbour, or by the clock tree: these take none of the general wires.
const DEDICATED_PORTS: [&str; 10] = [
    "FCI", "CLK", "CLKA", "CLKB", "WCK", "WD", "WAD0", "WAD1", "WAD2", "WAD3",
];
/// How nextpnr ends the names of the LUTs of one LUT RAM, in the order of their slots.
const LUT_RAM_PARTS: [&str; 6] = [
    "DPRAM_COMB0",
    "DPRAM_COMB1",
    "DPRAM_COMB2",
    "DPRAM_COMB3",
    "RAMW_BLOCK0",
    "RAMW_BLOCK1",
];
/// The write port of a LUT RAM is in the slice of this slot.
pub const WRITE_PORT_SLOT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lut,
    FlipFlop,
    WritePort,
    BlockRam,
    Multiplier,
    /// The registers of a pin, which stay where that is.
    IoRegister(Site),
    /// A pin, the PLL or a clock buffer. Their few wires are not timed, and are left out.
    Pinned,
}

impl Kind {
    /// The hard blocks, which stand in rows of their own, each with its name in messages.
    pub const BLOCKS: [(Self, &'static str); 2] = [
        (Self::BlockRam, "block RAMs"),
        (Self::Multiplier, "multipliers"),
    ];
}

pub struct Cell {
    pub kind: Kind,
    pub chain: Option<u32>,
    /// Inputs that come by general wires.
    pub inputs: u8,
    /// A flip-flop shares its enable with its slice, and its clock and reset with its tile.
    /// Equal numbers stand for equal ones.
    pub enable: u32,
    pub reset: u32,
    pub has_reset: bool,
    /// The LUT whose output a flip-flop stores.
    pub feeder: Option<CellId>,
}

/// LUTs that take consecutive slots from the start of a tile: a carry chain, or a LUT RAM.
pub struct Chain {
    pub luts: Vec<CellId>,
    pub write_port: Option<CellId>,
}

pub struct Net {
    /// Its number in the JSON.
    pub bit: u32,
    pub driver: CellId,
    pub port: String,
    pub is_constant: bool,
    /// Its clock-to-output delay, if a register drives it.
    pub launch: f32,
    /// The driver and the cells that should be near it, each once.
    pub cells: Vec<CellId>,
    pub pins: Vec<u32>,
}

/// An input that comes by general wires.
pub struct Pin {
    pub net: u32,
    pub cell: CellId,
    pub port: String,
}

/// A timing arc: from one net through a cell, to another net or into a register.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: u32,
    pub pin: Option<u32>,
    pub to: Option<u32>,
    pub nanoseconds: f32,
}

#[derive(Default)]
pub struct Netlist {
    pub cells: Vec<Cell>,
    pub chains: Vec<Chain>,
    pub nets: Vec<Net>,
    pub pins: Vec<Pin>,
    pub arcs: Vec<Arc>,
}

impl Netlist {
    pub fn new(design: &Design) -> Result<Self, FitError> {
        let mut netlist = Self::default();
        let mut controls = BTreeMap::new();
        for (name, cell) in design.cells() {
            let mut number = |ports: &[&str], settings: &[&str]| {
                let nets = Vec::from_iter(ports.iter().map(|it| cell.net(it)));
                let settings = Vec::from_iter(settings.iter().map(|it| cell.parameter(it)));
                let is_async = cell.parameter("SRMODE") == "ASYNC";
                let fresh = controls.len() as u32;
                *controls.entry((nets, settings, is_async)).or_insert(fresh)
            };
            netlist.cells.push(Cell {
                kind: kind_of(name, cell)?,
                chain: None,
                inputs: 0,
                enable: number(&["CE"], &["CEMUX", "GSR"]),
                reset: number(&["CLK", "LSR"], &["CLKMUX", "LSRMUX"]),
                has_reset: cell.net("LSR").is_some(),
                feeder: None,
            });
        }
        netlist.connect(design);
        netlist.find_chains(design)?;
        Ok(netlist)
    }

    pub fn cell(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = CellId> {
        (0..self.cells.len() as CellId).filter(move |&id| self.cell(id).kind == kind)
    }

    pub fn io_registers(&self) -> impl Iterator<Item = (CellId, Site)> {
        (0..)
            .zip(&self.cells)
            .filter_map(|(id, cell)| match cell.kind {
                Kind::IoRegister(site) => Some((id, site)),
                _ => None,
            })
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.of_kind(kind).count()
    }

    fn connect(&mut self, design: &Design) {
        let kinds = Vec::from_iter(self.cells.iter().map(|cell| cell.kind));
        let routed = || {
            (0..)
                .zip(design.cells().values())
                .filter(|&(id, _)| kinds[id as usize] != Kind::Pinned)
        };
        let mut numbers = BTreeMap::new();
        for (driver, cell) in routed() {
            for (port, bit) in cell.wired("output") {
                numbers.insert(bit, self.nets.len() as u32);
                self.nets.push(Net {
                    bit,
                    driver,
                    port: port.to_owned(),
                    is_constant: cell.wired("input").next().is_none(),
                    launch: delay::launch(cell, port),
                    cells: vec![driver],
                    pins: Vec::new(),
                });
            }
        }
        for (id, cell) in routed() {
            for (port, bit) in cell.wired("input") {
                let Some(&from) = numbers.get(&bit) else {
                    continue;
                };
                let pin = (!DEDICATED_PORTS.contains(&port)).then(|| self.add_pin(from, id, port));
                for CellDelay {
                    output,
                    nanoseconds,
                } in delay::cell_delays(cell, port)
                {
                    let to = output.map(|port| cell.net(port).and_then(|bit| numbers.get(&bit)));
                    if to != Some(None) && !self.nets[from as usize].is_constant {
                        self.arcs.push(Arc {
                            from,
                            pin,
                            to: to.flatten().copied(),
                            nanoseconds,
                        });
                    }
                }
            }
        }
    }

    fn add_pin(&mut self, net: u32, cell: CellId, port: &str) -> u32 {
        let (pin, wire, sink) = (
            self.pins.len() as u32,
            &mut self.nets[net as usize],
            &mut self.cells[cell as usize],
        );
        self.pins.push(Pin {
            net,
            cell,
            port: port.to_owned(),
        });
        wire.pins.push(pin);
        // A constant reaches all over the chip, wherever its cells stand.
        if !wire.is_constant && wire.cells.last() != Some(&cell) && wire.driver != cell {
            wire.cells.push(cell);
            sink.inputs = sink.inputs.saturating_add(1);
        }
        if sink.kind == Kind::FlipFlop && matches!(port, "DI" | "M") && wire.port == "F" {
            sink.feeder = Some(wire.driver);
        }
        pin
    }

    fn find_chains(&mut self, design: &Design) -> Result<(), FitError> {
        let cells = Vec::from_iter(design.cells());
        let takes_carry = (0..)
            .zip(&cells)
            .filter_map(|(id, (_, cell))| Some((cell.net("FCI")?, id)));
        let takes_carry: BTreeMap<u32, CellId> = takes_carry.collect();
        let next = |&id: &CellId| takes_carry.get(&cells[id as usize].1.net("FCO")?).copied();
        for (id, (name, cell)) in (0..).zip(&cells) {
            if cell.parameter("MODE") == "CCU2" && cell.net("FCI").is_none() {
                let luts = std::iter::successors(Some(id), next).collect();
                self.chains.push(Chain {
                    luts,
                    write_port: None,
                });
            } else if self.cell(id).kind == Kind::WritePort {
                let stem = name.trim_end_matches("RAMW_SLICE");
                let part = |ending| {
                    let name = format!("{stem}{ending}");
                    let found = cells.binary_search_by_key(&&name, |(name, _)| name);
                    found
                        .map(|id| id as CellId)
                        .map_err(|_| FitError::Unsupported(format!("a LUT RAM without its {name}")))
                };
                let luts = LUT_RAM_PARTS
                    .into_iter()
                    .map(part)
                    .collect::<Result<_, _>>()?;
                self.chains.push(Chain {
                    luts,
                    write_port: Some(id),
                });
            }
        }
        for (number, chain) in (0..).zip(&self.chains) {
            for &id in chain.luts.iter().chain(&chain.write_port) {
                self.cells[id as usize].chain = Some(number);
            }
        }
        Ok(())
    }
}

fn kind_of(name: &str, cell: &json::Cell) -> Result<Kind, FitError> {
    let is_wide = cell.net("OFX").is_some();
    match cell.primitive.as_str() {
        "IOLOGIC" | "SIOLOGIC" => (cell.io_site().map(Kind::IoRegister)).ok_or_else(|| {
            FitError::Unsupported(format!("the I/O register {name}, which has no pin"))
        }),
        _ if cell.is_pinned() => Ok(Kind::Pinned),
        "TRELLIS_COMB" if is_wide => Err(FitError::Unsupported(format!("the wide LUT {name}"))),
        "TRELLIS_COMB" => Ok(Kind::Lut),
        "TRELLIS_FF" => Ok(Kind::FlipFlop),
        "TRELLIS_RAMW" => Ok(Kind::WritePort),
        "DP16KD" => Ok(Kind::BlockRam),
        "MULT18X18D" if has_registers(cell) => Err(FitError::Unsupported(format!(
            "the multiplier {name}, which has registers"
        ))),
        "MULT18X18D" => Ok(Kind::Multiplier),
        other => Err(FitError::Unsupported(format!("the {other} {name}"))),
    }
}

fn has_registers(multiplier: &json::Cell) -> bool {
    let clock = |stage: &str| multiplier.parameter(&format!("REG_{stage}_CLK"));
    let stages = ["INPUTA", "INPUTB", "INPUTC", "PIPELINE", "OUTPUT"];
    !stages
        .into_iter()
        .all(|it| matches!(clock(it), "" | "NONE"))
}
