//! The chip's wires as a graph that is quick to walk.

use std::collections::BTreeMap;

use crate::database::{Database, Nearby, Pattern, Switch};
use crate::error::FitError;

/// The names of the wires that any net may take: across or down, and how many tiles long.
const GENERAL: [&str; 8] = ["H00", "H01", "H02", "H06", "V00", "V01", "V02", "V06"];

/// A wire, by its tile and its number there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(4))]
pub struct Wire {
    pub x: u8,
    pub y: u8,
    pub index: u16,
}

/// A switch, seen from the wire that drives it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Edge {
    east: i8,
    south: i8,
    index: u16,
    pub delay: u16,
    pub delay_per_load: u8,
    /// Of the wire that it leads to.
    pub class: Class,
}

/// General wires of one name share a class, from 1 up. Those into or out of a cell have class 0.
pub type Class = u8;

impl Edge {
    #[inline]
    pub fn from(&self, wire: Wire) -> Wire {
        Wire {
            x: wire.x.wrapping_add_signed(self.east),
            y: wire.y.wrapping_add_signed(self.south),
            index: self.index,
        }
    }
}

#[derive(PartialEq)]
struct Exits {
    class: Class,
    /// Those to general wires first.
    edges: Vec<Edge>,
    general: usize,
}

struct Tile {
    first_wire: u32,
    first_exits: u32,
}

pub struct Graph<'a> {
    database: &'a Database,
    exits: Vec<Exits>,
    tiles: Vec<Tile>,
    /// Of all the chip's wires.
    pub count: usize,
    /// By class: the tiles that its wires span.
    pub lengths: Vec<u8>,
}

impl<'a> Graph<'a> {
    pub fn new(database: &'a Database) -> Result<Self, FitError> {
        let mut graph = Self {
            database,
            exits: Vec::new(),
            tiles: Vec::new(),
            count: 0,
            lengths: vec![0],
        };
        let mut named = BTreeMap::new();
        let mut class_of = |name: &'a str| match GENERAL.iter().any(|start| name.starts_with(start))
        {
            false => 0,
            true => *named.entry(name).or_insert_with(|| {
                graph.lengths.push(name.as_bytes()[2] - b'0');
                (graph.lengths.len() - 1) as Class
            }),
        };
        let classes = database
            .patterns
            .iter()
            .map(|pattern| Vec::from_iter(pattern.wires.iter().map(|wire| class_of(&wire.name))));
        let classes = Vec::from_iter(classes);

        // Tiles of one pattern can still differ in where their switches lead.
        let mut known: Vec<Vec<u32>> = vec![Vec::new(); database.patterns.len()];
        for (tile, &pattern) in database.pattern_of.iter().enumerate() {
            let (x, y) = ((tile % database.width) as u8, (tile / database.width) as u8);
            let wires = database.patterns[pattern].wires.len();
            let exits =
                (0..wires as u16).map(|index| graph.find_exits(Wire { x, y, index }, &classes));
            let exits: Vec<Exits> = exits.collect::<Option<_>>().ok_or(FitError::Database)?;
            let same = known[pattern]
                .iter()
                .find(|&&first| graph.exits[first as usize..][..wires] == exits);
            let first_exits = same.copied().unwrap_or(graph.exits.len() as u32);
            if same.is_none() {
                known[pattern].push(first_exits);
                graph.exits.extend(exits);
            }
            graph.tiles.push(Tile {
                first_wire: graph.count as u32,
                first_exits,
            });
            graph.count += wires;
        }
        Ok(graph)
    }

    /// The wire's place among all of the chip's.
    #[inline]
    pub fn number(&self, wire: Wire) -> usize {
        self.tiles[self.tile(wire)].first_wire as usize + usize::from(wire.index)
    }

    pub fn class(&self, wire: Wire) -> Class {
        self.exits_of(wire).class
    }

    /// Its switches: to general wires, and if asked to cells too.
    #[inline]
    pub fn edges(&self, wire: Wire, to_cells: bool) -> &[Edge] {
        let exits = self.exits_of(wire);
        if to_cells {
            &exits.edges
        } else {
            &exits.edges[..exits.general]
        }
    }

    /// The wires that can drive this one, each with its switch.
    pub fn drivers(&self, wire: Wire) -> impl Iterator<Item = (Wire, Switch)> {
        let switches = self
            .described(wire)
            .into_iter()
            .flat_map(|it| &it.driven_by);
        switches.filter_map(move |&place| {
            let (tile, switch) = self.switch(wire, place)?;
            Some((beside(tile, switch.from), switch))
        })
    }

    pub fn find(&self, x: u8, y: u8, name: &str) -> Option<Wire> {
        let wires = &self.pattern(Wire { x, y, index: 0 })?.wires;
        let index = wires.iter().position(|wire| wire.name == name)? as u16;
        Some(Wire { x, y, index })
    }

    pub fn name(&self, wire: Wire) -> &str {
        self.described(wire).map_or("", |it| &it.name)
    }

    /// nextpnr's name for the quickest switch between two wires.
    pub fn switch_name(&self, from: Wire, to: Wire) -> Option<String> {
        let switches = self
            .described(to)?
            .driven_by
            .iter()
            .filter_map(|&place| self.switch(to, place));
        let between = switches.filter(|(tile, switch)| beside(*tile, switch.from) == from);
        let (tile, switch) =
            between.min_by_key(|(_, switch)| switch.delay + switch.delay_per_load)?;
        let end =
            |place: Nearby, wire| format!("{}_{}_{}", place.east, place.south, self.name(wire));
        Some(format!(
            "X{}/Y{}/{}->{}",
            tile.x,
            tile.y,
            end(switch.from, from),
            end(switch.to, to)
        ))
    }

    fn find_exits(&self, wire: Wire, classes: &[Vec<Class>]) -> Option<Exits> {
        let class_of = |wire: Wire| {
            classes[*self.database.pattern_of.get(self.tile(wire))?]
                .get(usize::from(wire.index))
                .copied()
        };
        let mut edges = Vec::new();
        for &place in &self.described(wire)?.drives {
            let (tile, switch) = self.switch(wire, place)?;
            let to = beside(tile, switch.to);
            edges.push(Edge {
                east: to.x.wrapping_sub(wire.x) as i8,
                south: to.y.wrapping_sub(wire.y) as i8,
                index: to.index,
                delay: switch.delay,
                delay_per_load: switch.delay_per_load.min(255) as u8,
                class: class_of(to)?,
            });
        }
        edges.sort_by_key(|edge| edge.class == 0);
        let general = edges.partition_point(|edge| edge.class != 0);
        Some(Exits {
            class: class_of(wire)?,
            edges,
            general,
        })
    }

    /// A switch near `wire`, with its tile.
    fn switch(&self, wire: Wire, place: Nearby) -> Option<(Wire, Switch)> {
        let tile = beside(wire, place);
        Some((tile, *self.pattern(tile)?.switches.get(place.index)?))
    }

    fn described(&self, wire: Wire) -> Option<&crate::database::Wire> {
        self.pattern(wire)?.wires.get(usize::from(wire.index))
    }

    fn pattern(&self, wire: Wire) -> Option<&Pattern> {
        Some(&self.database.patterns[*self.database.pattern_of.get(self.tile(wire))?])
    }

    #[inline]
    fn exits_of(&self, wire: Wire) -> &Exits {
        &self.exits[self.tiles[self.tile(wire)].first_exits as usize + usize::from(wire.index)]
    }

    #[inline]
    fn tile(&self, wire: Wire) -> usize {
        usize::from(wire.y) * self.database.width + usize::from(wire.x)
    }
}

fn beside(wire: Wire, place: Nearby) -> Wire {
    Wire {
        x: (i16::from(wire.x) + place.east) as u8,
        y: (i16::from(wire.y) + place.south) as u8,
        index: place.index as u16,
    }
}
