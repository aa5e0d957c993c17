//! Which cell is on which site, and what a tile allows.

use crate::chip::Region;
use crate::error::FitError;
use crate::netlist::{Cell, CellId, Chain, Kind, Netlist, WRITE_PORT_SLOT};
use crate::site::{Point, SLOTS, Site, distance};

/// More than any ECP5 has.
const COLUMNS: usize = 128;
const VACANT: CellId = CellId::MAX;

/// A tile's LUTs and its flip-flops. A hard block counts as the LUT of its site.
type Tile = [[CellId; SLOTS]; 2];

pub struct Placement<'a> {
    pub netlist: &'a Netlist,
    pub region: &'a Region,
    sites: Vec<Site>,
    tiles: Vec<Tile>,
}

impl<'a> Placement<'a> {
    /// Puts each cell as near to its point as it can, the most constrained first.
    pub fn legalise(
        netlist: &'a Netlist,
        region: &'a Region,
        points: &[Point],
    ) -> Result<Self, FitError> {
        let mut placement = Self {
            netlist,
            region,
            sites: vec![Site::default(); netlist.cells.len()],
            tiles: vec![[[VACANT; SLOTS]; 2]; COLUMNS * (usize::from(*region.rows.end()) + 1)],
        };
        for (cell, site) in netlist.io_registers() {
            placement.sites[cell as usize] = site;
        }
        for (kind, name) in Kind::BLOCKS {
            for block in netlist.of_kind(kind) {
                let sites = region.blocks(kind).iter();
                let free = sites.filter(|&&site| placement.occupant(kind, site).is_none());
                let gap = |site: &&Site| distance(site.point(), points[block as usize]) as u32;
                let site = *free.min_by_key(gap).ok_or(FitError::Full(name))?;
                placement.put(block, site);
            }
        }
        let mut chains = Vec::from_iter(&netlist.chains);
        chains.sort_by_key(|chain| std::cmp::Reverse(chain.luts.len()));
        for chain in chains {
            let mut tiles = tiles_around(points[chain.luts[0] as usize]);
            let start = tiles.find(|&start| placement.has_room_for(chain, start));
            placement.put_chain(chain, start.ok_or(FitError::Full("carry chains"))?);
        }
        for (kind, name) in [(Kind::Lut, "LUTs"), (Kind::FlipFlop, "flip-flops")] {
            let mut cells = Vec::from_iter(
                netlist
                    .of_kind(kind)
                    .filter(|&id| netlist.cell(id).chain.is_none()),
            );
            // Flip-flops with the same control signals can share a tile, so they are placed together.
            cells.sort_by_key(|&id| (netlist.cell(id).reset, netlist.cell(id).enable));
            for cell in cells {
                let tiles = tiles_around(points[cell as usize])
                    .filter(|tile| region.has_logic(tile.x, tile.y));
                let mut sites = tiles.flat_map(|tile| (0..SLOTS).map(move |slot| tile.along(slot)));
                sites
                    .find(|&site| placement.try_put(cell, site))
                    .ok_or(FitError::Full(name))?;
            }
        }
        Ok(placement)
    }

    #[inline]
    pub fn site(&self, cell: CellId) -> Site {
        self.sites[cell as usize]
    }

    pub fn points(&self) -> Vec<Point> {
        self.sites.iter().map(|site| site.point()).collect()
    }

    #[inline]
    pub fn occupant(&self, kind: Kind, site: Site) -> Option<CellId> {
        Some(self.tiles[tile_of(site)][layer(kind)][usize::from(site.slot)])
            .filter(|&cell| cell != VACANT)
    }

    pub fn is_fed_directly(&self, flip_flop: CellId) -> bool {
        let feeder = self.netlist.cell(flip_flop).feeder;
        feeder.is_some_and(|lut| self.site(lut) == self.site(flip_flop))
    }

    /// Moves cells all at once, and turns `moves` into those that undo this.
    pub fn shift(&mut self, moves: &mut [(CellId, Site)]) {
        for &(cell, _) in moves.iter() {
            self.mark(cell, VACANT);
        }
        for (cell, site) in moves {
            let from = self.site(*cell);
            self.put(*cell, *site);
            *site = from;
        }
    }

    /// Whether the flip-flops in this site's tile can share it.
    pub fn is_legal(&self, site: Site) -> bool {
        let [luts, flip_flops] = &self.tiles[tile_of(site)];
        let cell = |id: CellId| self.netlist.cells.get(id as usize);
        let mut reset = None;
        for slice in flip_flops.chunks(2) {
            let (first, second) = (cell(slice[0]), cell(slice[1]));
            if first.zip(second).is_some_and(|(a, b)| a.enable != b.enable)
                || [first, second]
                    .into_iter()
                    .flatten()
                    .any(|it| *reset.get_or_insert(it.reset) != it.reset)
            {
                return false;
            }
        }
        // A LUT RAM's write enable takes a reset wire, so only flip-flops with no reset join it.
        let is_ram = |lut: &Cell| {
            lut.chain
                .is_some_and(|it| self.netlist.chains[it as usize].write_port.is_some())
        };
        let mut held = flip_flops.iter().filter_map(|&id| cell(id));
        !held.next().is_some_and(|it| it.has_reset) || !cell(luts[0]).is_some_and(is_ram)
    }

    fn has_room_for(&self, chain: &Chain, start: Site) -> bool {
        let mut sites = (0..chain.luts.len()).map(|slot| start.along(slot));
        sites.all(|site| {
            self.region.has_logic(site.x, site.y) && self.occupant(Kind::Lut, site).is_none()
        })
    }

    fn put_chain(&mut self, chain: &Chain, start: Site) {
        for (slot, &lut) in chain.luts.iter().enumerate() {
            self.put(lut, start.along(slot));
        }
        if let Some(port) = chain.write_port {
            self.put(port, start.along(WRITE_PORT_SLOT));
        }
    }

    fn try_put(&mut self, cell: CellId, site: Site) -> bool {
        if self.occupant(self.netlist.cell(cell).kind, site).is_some() {
            return false;
        }
        self.put(cell, site);
        let is_legal = self.is_legal(site);
        if !is_legal {
            self.mark(cell, VACANT);
        }
        is_legal
    }

    #[inline]
    fn put(&mut self, cell: CellId, site: Site) {
        self.sites[cell as usize] = site;
        self.mark(cell, cell);
    }

    #[inline]
    fn mark(&mut self, cell: CellId, occupant: CellId) {
        let (kind, site) = (self.netlist.cell(cell).kind, self.site(cell));
        if kind != Kind::WritePort {
            self.tiles[tile_of(site)][layer(kind)][usize::from(site.slot)] = occupant;
        }
    }
}

#[inline]
fn layer(kind: Kind) -> usize {
    usize::from(kind == Kind::FlipFlop)
}

#[inline]
fn tile_of(site: Site) -> usize {
    usize::from(site.y) * COLUMNS + usize::from(site.x)
}

/// The first site of every tile, the nearest to `point` first.
fn tiles_around(point: Point) -> impl Iterator<Item = Site> {
    let [x, y] = point.map(|it| (it + 0.5) as i32);
    let ring = move |radius: i32| {
        (-radius..=radius).flat_map(move |east| {
            let south = radius - east.abs();
            [(x + east, y + south), (x + east, y - south)]
                .into_iter()
                .take(1 + usize::from(south > 0))
        })
    };
    let on_chip = |it: i32| {
        u8::try_from(it)
            .ok()
            .filter(|&it| usize::from(it) < COLUMNS)
    };
    (0..2 * COLUMNS as i32)
        .flat_map(ring)
        .filter_map(move |(x, y)| {
            Some(Site {
                x: on_chip(x)?,
                y: on_chip(y)?,
                slot: 0,
            })
        })
}
