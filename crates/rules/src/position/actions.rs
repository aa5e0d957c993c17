//! Which building actions are legal.

use super::Position;
use crate::{Action, Building, Colour, Kind, Move, Site, Square, Town};

/// Whether something is allowed, and if not, the rule against it.
type Verdict = Result<(), &'static str>;

fn require(condition: bool, rule: &'static str) -> Verdict {
    if condition { Ok(()) } else { Err(rule) }
}

impl Position {
    /// The ore and buildings, in a game that has them.
    pub fn town(&self) -> Option<&Town> {
        self.town.as_deref()
    }

    /// The legal turns that build, use or destroy a building. [`Action::Pass`] is legal too while
    /// the game lasts, but is not listed. A side whose pieces cannot move has lost, and has none.
    pub fn actions(&self) -> Vec<Move> {
        let Some(town) = self.town().filter(|_| self.outcome().is_none()) else {
            return Vec::new();
        };
        let affordable = |building: &Building| building.cost() <= town.ore(self.side_to_move);
        let builds = (Building::ALL.into_iter().filter(affordable))
            .flat_map(|building| Site::all().map(move |site| Action::Build { building, site }));
        let demolitions = town.structures().map(|(site, _)| Action::Destroy { site });
        let others = builds.chain(demolitions);
        let others = others.filter(|&action| self.allows(town, self.side_to_move, action).is_ok());
        let all = self.uses(self.side_to_move).into_iter().chain(others);
        all.map(Move::of).collect()
    }

    /// The [legal moves](Self::legal_moves), and then the [actions](Self::actions).
    pub fn turns(&self) -> Vec<Move> {
        [self.legal_moves(), self.actions()].concat()
    }

    /// What the spawners of `colour` could do if it were that side's turn.
    pub(crate) fn uses(&self, colour: Colour) -> Vec<Action> {
        let Some(town) = self.town() else {
            return Vec::new();
        };
        let owns = |building| town.find(building, colour).is_some();
        let own = Square::each(self.occupied_by(colour));
        let mut uses = Vec::new();
        if owns(Building::Degrader) {
            let enemies = Square::each(self.occupied_by(!colour));
            uses.extend(enemies.map(|square| Action::Degrade { square }));
        }
        for square in own.clone().filter(|_| owns(Building::Converter)) {
            uses.extend(Kind::ALL.map(|kind| Action::Convert { square, kind }));
        }
        for first in own.clone().filter(|_| owns(Building::Teleporter)) {
            uses.extend(own.clone().map(|second| Action::Teleport { first, second }));
        }
        uses.retain(|&action| self.allows(town, colour, action).is_ok());
        uses
    }

    /// Judges an action of `colour` in a game that is not over.
    pub(crate) fn allows(&self, town: &Town, colour: Colour, action: Action) -> Verdict {
        let spawner = action.uses().map(|building| town.find(building, colour));
        let range = match spawner {
            Some(None) => return Err("you must build that spawner first"),
            Some(Some((site, _))) => site.within(Building::SPAWNER_RANGE),
            None => 0,
        };
        let in_range = |at: Square| require(range & at.bit() != 0, "the piece is out of range");
        match action {
            Action::Pass => Ok(()),
            Action::Build { building, site } => {
                town.has_room(building, site, colour)?;
                let taken = site.square().map_or(0, Square::bit) & (self.occupied() | self.yellow);
                require(
                    taken == 0,
                    "a mine needs an empty square that is not yellow",
                )?;
                require(
                    building.cost() <= town.ore(colour),
                    "there is not enough ore",
                )
            }
            Action::Destroy { site } => {
                let is_enemy = town.at(site).is_some_and(|found| found.owner != colour);
                require(is_enemy, "no enemy building stands there")?;
                let beside = site.within(1) & self.occupied_by(colour);
                require(beside != 0, "none of your pieces is next to it")
            }
            Action::Teleport { first, second } => {
                let kinds = [self.subject(first, colour)?, self.subject(second, colour)?];
                require(kinds[0] != kinds[1], "the two pieces are alike")?;
                require(first < second, "the lower square comes first")?;
                self.may_hold(first, colour, kinds[1])?;
                self.may_hold(second, colour, kinds[0])
            }
            Action::Convert { square, kind } => {
                let old = self.subject(square, colour)?;
                in_range(square)?;
                require(kind != old, "the piece is that already")?;
                require(kind < Kind::QUEEN, "a converter makes no queen or king")?;
                require(
                    kind.number() <= old.number() + 1,
                    "a piece rises one step at most",
                )?;
                self.may_hold(square, colour, kind)
            }
            Action::Degrade { square } => {
                let lower = Kind::new(self.subject(square, !colour)?.number() - 1);
                in_range(square)?;
                self.may_hold(square, !colour, lower.ok_or("a pawn can go no lower")?)
            }
        }
    }

    /// The kind of the piece that a spawner would work on.
    fn subject(&self, square: Square, owner: Colour) -> Result<Kind, &'static str> {
        let piece = self.piece_at(square).ok_or("no piece stands there")?;
        require(piece.colour == owner, "that is the wrong side's piece")?;
        require(piece.kind != Kind::KING, "no spawner affects a king")?;
        Ok(piece.kind)
    }

    fn may_hold(&self, square: Square, colour: Colour, kind: Kind) -> Verdict {
        let stranded = kind == Kind::PAWN && square.rank() == self.game.far_rank(colour);
        require(!stranded, "a pawn cannot stand on its far rank")
    }
}
