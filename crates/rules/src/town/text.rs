//! A town in a FEN, where it takes the place of the castling rights: `3/5,Crossbow@l4,house@r6:2`.
//!
//! First comes White's and Black's ore. White's buildings have a capital, and a house has its wait.

use super::{Building, Site, Structure, Town};
use crate::{Colour, printable::quoted};

impl Town {
    pub(crate) fn write(&self) -> String {
        if *self == Self::default() {
            return "-".into();
        }
        let mut text = format!("{}/{}", self.ore[0], self.ore[1]);
        for (site, structure) in self.structures() {
            let name = structure.building.name();
            let initial = structure.owner.cased(name.as_bytes()[0].into());
            text += &format!(",{initial}{}@{site}", &name[1..]);
            if structure.building == Building::House {
                text += &format!(":{}", structure.wait);
            }
        }
        text
    }

    /// The error is the cause alone.
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let mut town = Self::default();
        // The game has no castling, so rights left over from a chess FEN say nothing.
        if text.chars().all(|letter| "KQkq-".contains(letter)) {
            return Ok(town);
        }
        let mut parts = text.split(',');
        let ore = parts.next().unwrap_or_default();
        town.ore = read_ore(ore).ok_or_else(|| {
            let (found, most) = (quoted(ore), Self::MAX_ORE);
            format!("the ore is {found}, not two numbers up to {most} such as 3/5")
        })?;
        for part in parts {
            let refuse = |cause: &str| format!("{}: {cause}", quoted(part));
            let (site, structure) = read_structure(part)
                .ok_or_else(|| refuse("write a building like Crossbow@l4 or house@r6:2"))?;
            town.has_room(structure.building, site, structure.owner)
                .map_err(refuse)?;
            town.insert(site, structure);
        }
        Ok(town)
    }
}

fn read_ore(text: &str) -> Option<[u8; 2]> {
    let (white, black) = text.split_once('/')?;
    let amount = |text: &str| text.parse().ok().filter(|&ore| ore <= Town::MAX_ORE);
    Some([amount(white)?, amount(black)?])
}

fn read_structure(text: &str) -> Option<(Site, Structure)> {
    let (name, place) = text.split_once('@')?;
    let building = Building::from_name(name)?;
    let longest = u8::from(building == Building::House) * Building::HOUSE_TURNS;
    let (site, wait) = match place.split_once(':') {
        Some((site, wait)) => (site, wait.parse().ok().filter(|&wait| wait <= longest)?),
        None => (place, longest),
    };
    let structure = Structure {
        building,
        owner: Colour::of_case(name.chars().next()?),
        wait,
    };
    Some((Site::from_name(site)?, structure))
}
