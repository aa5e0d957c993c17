//! What a turn does beyond moving a piece: yellow squares, mines, actions, ore and houses.

use super::Position;
use crate::{Action, Building, Colour, Kind, Piece, Site, Square, Town};

impl Position {
    /// The squares on which a piece dies when it lands. Those of mines are among them.
    #[inline]
    pub fn yellow(&self) -> u64 {
        self.yellow
    }

    /// For tests of the fabric: yellow squares in a game without check or buildings.
    /// The FEN does not show them.
    pub fn with_yellow(self, squares: u64) -> Self {
        assert!(self.game.win() != crate::Win::Checkmate && self.town.is_none());
        let yellow = squares & self.game.squares();
        Self { yellow, ..self }
    }

    /// Kills the piece that has just landed on `square` if that is yellow, and sets off a mine.
    #[inline]
    pub(super) fn land(&mut self, square: Square) {
        if self.yellow & square.bit() == 0 {
            return;
        }
        let site = Site::from(square);
        if self.town().is_some_and(|town| town.at(site).is_some()) {
            self.change_town(|town| town.remove(site));
            self.lift(site.within(1));
        } else {
            self.lift(square.bit());
        }
    }

    pub(super) fn act(&mut self, colour: Colour, action: Action) {
        if let Some((site, _)) = action
            .uses()
            .and_then(|used| self.town()?.find(used, colour))
        {
            self.change_town(|town| town.remove(site));
        }
        match action {
            Action::Pass => {}
            Action::Build { building, site } => {
                self.change_town(|town| town.buy(building, site, colour));
            }
            Action::Destroy { site } => self.change_town(|town| town.remove(site)),
            Action::Teleport { first, second } => {
                let kinds = (self.kind_on(first), self.kind_on(second));
                self.transform(first, kinds.1);
                self.transform(second, kinds.0);
                self.land(first);
                self.land(second);
            }
            Action::Convert { square, kind } => self.transform(square, kind),
            Action::Degrade { square } => {
                let lower = Kind::new(self.kind_on(square).number() - 1);
                self.transform(square, lower.expect("a pawn is never degraded"));
            }
        }
    }

    /// Pays `colour` its ore, and lets its knight in if the house is ready and the way is free.
    pub(super) fn end_turn(&mut self, colour: Colour) {
        let Some(town) = &mut self.town else { return };
        town.end_turn(colour);
        if let Some((site, house)) = town.find(Building::House, colour)
            && house.wait == 0
            && self.piece_at(site.gate()).is_none()
        {
            self.change_town(|town| town.remove(site));
            let kind = Kind::KNIGHT;
            self.toggle(Piece { colour, kind }, site.gate());
            self.land(site.gate());
        }
    }

    pub(super) fn change_town(&mut self, change: impl FnOnce(&mut Town)) {
        let town = self.town.as_mut().expect("the game has buildings");
        change(town);
        self.yellow = town.yellow();
    }

    fn kind_on(&self, square: Square) -> Kind {
        self.piece_at(square).expect("an action has a piece").kind
    }

    fn transform(&mut self, square: Square, kind: Kind) {
        let old = self.piece_at(square).expect("an action has a piece");
        self.toggle(old, square);
        self.toggle(Piece { kind, ..old }, square);
    }
}
