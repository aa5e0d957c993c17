//! The ore and buildings of chess with buildings. docs/games.md has the rules.

mod action;
mod building;
mod site;
mod text;

pub use action::Action;
pub use building::Building;
pub use site::Site;

use crate::{Colour, dice::Dice};

/// A building that stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Structure {
    /// What it is.
    pub building: Building,
    /// Who built it.
    pub owner: Colour,
    /// For a house, the turns of its owner's until the knight enters. 0 if it waits for room.
    pub wait: u8,
}

/// Both sides' ore and buildings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Town {
    ore: [u8; 2],
    /// In order of site.
    structures: Vec<(Site, Structure)>,
}

impl Town {
    /// The most ore that a side can hold. Each of its turns brings one.
    pub const MAX_ORE: u8 = 20;

    /// The ore that `colour` has to spend.
    pub fn ore(&self, colour: Colour) -> u8 {
        self.ore[colour.index()]
    }

    /// What stands on `site`.
    pub fn at(&self, site: Site) -> Option<Structure> {
        let found = self.structures().find(|&(at, _)| at == site);
        found.map(|(_, structure)| structure)
    }

    /// All that stands.
    pub fn structures(&self) -> impl Iterator<Item = (Site, Structure)> {
        self.structures.iter().copied()
    }

    /// Where `owner` has this building. A side has one of each spawner at most.
    pub(crate) fn find(&self, building: Building, owner: Colour) -> Option<(Site, Structure)> {
        self.structures()
            .find(|(_, found)| (found.building, found.owner) == (building, owner))
    }

    pub(crate) fn yellow(&self) -> u64 {
        self.structures()
            .fold(0, |all, (site, found)| all | found.building.covers(site))
    }

    /// Whether `owner` may add this building on `site`, and if not, the rule.
    pub(crate) fn has_room(
        &self,
        building: Building,
        site: Site,
        owner: Colour,
    ) -> Result<(), &'static str> {
        building.suits(site, owner)?;
        if self.at(site).is_some() {
            Err("a building stands there already")
        } else if building.is_spawner() && self.find(building, owner).is_some() {
            Err("a side has one of each spawner at a time")
        } else {
            Ok(())
        }
    }

    pub(crate) fn buy(&mut self, building: Building, site: Site, owner: Colour) {
        self.ore[owner.index()] -= building.cost();
        // The turn that builds a house ends by counting it down, and is not one of the three.
        let wait = u8::from(building == Building::House) * (Building::HOUSE_TURNS + 1);
        let structure = Structure {
            building,
            owner,
            wait,
        };
        self.insert(site, structure);
    }

    pub(crate) fn remove(&mut self, site: Site) {
        self.structures.retain(|&(at, _)| at != site);
    }

    /// Pays `colour` for a turn, and counts its house down.
    pub(crate) fn end_turn(&mut self, colour: Colour) {
        self.ore[colour.index()] = (self.ore(colour) + 1).min(Self::MAX_ORE);
        for (_, structure) in &mut self.structures {
            if structure.owner == colour {
                structure.wait = structure.wait.saturating_sub(1);
            }
        }
    }

    /// The town with the board upside down and the colours swapped.
    pub(crate) fn mirrored(&self) -> Self {
        let mut mirror = Self {
            ore: [self.ore[1], self.ore[0]],
            structures: Vec::new(),
        };
        for (site, structure) in self.structures() {
            let owner = !structure.owner;
            mirror.insert(site.mirrored(), Structure { owner, ..structure });
        }
        mirror
    }

    pub(crate) fn key(&self) -> u64 {
        let mix = |key: u64, bytes| Dice::new(key ^ u64::from(u32::from_le_bytes(bytes))).roll();
        let ore = mix(1 << 63, [self.ore[0], self.ore[1], 0, 0]);
        self.structures().fold(ore, |key, (site, at)| {
            mix(
                key,
                [site.number(), at.building as u8, at.owner as u8, at.wait],
            )
        })
    }

    fn insert(&mut self, site: Site, structure: Structure) {
        let place = self.structures.partition_point(|&(at, _)| at < site);
        self.structures.insert(place, (site, structure));
    }
}
