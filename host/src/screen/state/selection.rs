//! A move that is being chosen by pointing: first one place, then perhaps another.

use cellchess_rules::{Action, Move, Position, Site, Square};

/// The moves that fit the places picked so far.
#[derive(Clone, Default)]
pub struct Selection {
    pub picked: Vec<Site>,
    /// Each move with the places that are still to be picked for it.
    routes: Vec<(Vec<Site>, Move)>,
}

impl Selection {
    /// A choice among `moves`.
    pub fn among(position: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let with_routes = |mv| {
            routes(position, mv)
                .into_iter()
                .map(move |route| (route, mv))
        };
        let routes = moves.into_iter().flat_map(with_routes).collect();
        Self {
            picked: Vec::new(),
            routes,
        }
    }

    /// What pointing at `site` means with nothing selected: its piece's moves, its building's
    /// uses, or a slot's actions.
    pub fn starting_at(position: &Position, site: Site) -> Self {
        let own = position
            .town()
            .and_then(|town| town.at(site))
            .filter(|it| it.owner == position.side_to_move());
        if let Some(own) = own {
            let uses = |mv: &Move| mv.action().and_then(Action::uses) == Some(own.building);
            let uses = Self::among(position, position.actions().into_iter().filter(uses));
            return Self {
                picked: vec![site],
                ..uses
            };
        }
        let moves = match site.square() {
            Some(square) if position.piece_at(square).is_some() => position.legal_moves(),
            _ => position.actions(),
        };
        let fits = |mv: &Move| match mv.action() {
            None | Some(Action::Destroy { .. }) => true,
            Some(Action::Build { .. }) => site.square().is_none(),
            Some(_) => false,
        };
        Self::among(position, moves.into_iter().filter(fits)).pick(site)
    }

    pub fn pick(&self, site: Site) -> Self {
        let onward = self
            .routes
            .iter()
            .filter(|(route, _)| route.first() == Some(&site));
        Self {
            picked: [&self.picked[..], &[site]].concat(),
            routes: onward
                .map(|(route, mv)| (route[1..].to_vec(), *mv))
                .collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.routes.is_empty()
    }

    /// The places that may be picked next.
    pub fn places(&self) -> impl Iterator<Item = Site> {
        self.routes
            .iter()
            .filter_map(|(route, _)| route.first().copied())
    }

    /// A move that picking `site` would lead towards.
    pub fn towards(&self, site: Site) -> Option<Move> {
        let found = self
            .routes
            .iter()
            .find(|(route, _)| route.first() == Some(&site));
        found.map(|&(_, mv)| mv)
    }

    /// The moves that need no further place.
    pub fn complete(&self) -> Vec<Move> {
        let complete = self.routes.iter().filter(|(route, _)| route.is_empty());
        complete.map(|&(_, mv)| mv).collect()
    }
}

/// Each way to point `mv` out. The first is the one that is shown.
pub fn routes(position: &Position, mv: Move) -> Vec<Vec<Site>> {
    let squares = |squares: &[Square]| Vec::from_iter(squares.iter().map(|&it| Site::from(it)));
    match mv.action() {
        None => {
            let mut routes = vec![squares(&[mv.from(), mv.to()])];
            // In chess the king may also be put where it lands.
            let landing = Square::from_name(&position.uci(mv)[2..4]).filter(|&it| it != mv.to());
            routes.splice(..0, landing.map(|landing| squares(&[mv.from(), landing])));
            routes
        }
        Some(Action::Build { site, .. } | Action::Destroy { site }) => vec![vec![site]],
        Some(Action::Teleport { first, second }) => {
            vec![squares(&[first, second]), squares(&[second, first])]
        }
        Some(Action::Convert { square, .. } | Action::Degrade { square }) => {
            vec![squares(&[square])]
        }
        Some(_) => vec![Vec::new()],
    }
}
