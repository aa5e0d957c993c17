//! A short list to choose from: a promotion, or what to do in the town.

use cellchess_rules::{Action, Building, Move, Position};

pub struct Menu {
    pub title: String,
    pub entries: Vec<Entry>,
    pub current: usize,
}

pub struct Entry {
    pub key: char,
    pub label: String,
    /// What it does, or why it cannot be chosen.
    pub note: String,
    /// The moves that it stands for. With none, it cannot be chosen.
    pub moves: Vec<Move>,
}

impl Menu {
    /// Tells apart moves that were pointed out in the same way.
    pub fn of_moves(position: &Position, moves: &[Move]) -> Self {
        let kind = |kind| {
            let rules = position.game().piece(kind);
            (rules.letter(), rules.name().to_owned(), String::new())
        };
        let entry = |(&mv, number): (&Move, char)| {
            let (key, label, note) = match (mv.action(), mv.promotion()) {
                (Some(Action::Convert { kind: into, .. }), _) | (None, Some(into)) => kind(into),
                (Some(Action::Build { building, .. }), _) => offer(building),
                _ => (number, position.san(mv), String::new()),
            };
            Entry {
                key,
                label,
                note,
                moves: vec![mv],
            }
        };
        let title = match moves[0].action() {
            None => "Promote to".into(),
            Some(Action::Convert { square, .. }) => format!("Convert {square} to"),
            Some(Action::Build { site, .. }) => format!("Build on {site}"),
            Some(_) => "Choose".into(),
        };
        let entries = moves.iter().zip('1'..).map(entry).collect();
        Self {
            title,
            entries,
            current: 0,
        }
    }

    /// Every kind of building action, whether or not it is possible now.
    pub fn of_town(position: &Position, ore: u8) -> Self {
        let actions = position.actions();
        let those = |fits: &dyn Fn(Action) -> bool| {
            Vec::from_iter(
                actions
                    .iter()
                    .copied()
                    .filter(|mv| mv.action().is_some_and(fits)),
            )
        };
        let mut entries = Vec::from_iter(Building::ALL.map(|wanted| {
            let (key, label, note) = offer(wanted);
            let moves =
                those(&|it| matches!(it, Action::Build { building, .. } if building == wanted));
            Entry {
                key,
                label,
                note,
                moves,
            }
        }));
        for (key, building) in ('1'..).zip([
            Building::Teleporter,
            Building::Converter,
            Building::Degrader,
        ]) {
            let (label, note) = (format!("use the {}", building.name()), sentence(building));
            let moves = those(&|action| action.uses() == Some(building));
            entries.push(Entry {
                key,
                label,
                note,
                moves,
            });
        }
        entries.push(Entry {
            key: '4',
            label: "destroy a building".into(),
            note: "A piece next to an enemy building can destroy it.".into(),
            moves: those(&|action| matches!(action, Action::Destroy { .. })),
        });
        entries.push(Entry {
            key: 'p',
            label: "pass".into(),
            note: "Skip this turn.".into(),
            moves: vec![Move::of(Action::Pass)],
        });
        let current = entries
            .iter()
            .position(|entry| !entry.moves.is_empty())
            .unwrap_or(0);
        Self {
            title: format!("Town: {ore} ore"),
            entries,
            current,
        }
    }

    pub fn step(&mut self, by: isize) {
        let count = self.entries.len() as isize;
        self.current = (self.current as isize + by).rem_euclid(count) as usize;
    }
}

fn offer(building: Building) -> (char, String, String) {
    let label = format!("{:<12}{:>2} ore", building.name(), building.cost());
    (building.letter(), label, sentence(building))
}

pub fn sentence(building: Building) -> String {
    format!("A {} {}.", building.name(), building.describe())
}
