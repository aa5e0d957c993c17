//! The dialog that starts a game.

use cellchess::engine::Elo;
use cellchess_rules::Game;

use crate::coach::Rating;
use crate::play::NewGame;

const CLOCKS: [&str; 6] = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];

#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    /// In the order of the fields of [`NewGame`].
    pub rows: [Row; 5],
    pub current: usize,
    pub suggested: Elo,
    /// The person's rating, or why something that was remembered cannot be read.
    pub remark: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: &'static str,
    choices: Vec<Choice>,
    chosen: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    word: String,
    pub label: String,
    pub note: &'static str,
}

fn choice(word: impl ToString, label: impl ToString, note: &'static str) -> Choice {
    let (word, label) = (word.to_string(), label.to_string());
    Choice { word, label, note }
}

impl Row {
    /// It starts at `wanted`, or else at the first.
    fn new(
        name: &'static str,
        mut choices: Vec<Choice>,
        extra: Option<Choice>,
        wanted: &str,
    ) -> Self {
        let extra = extra.filter(|extra| choices.iter().all(|it| it.word != extra.word));
        choices.extend(extra);
        let chosen = choices.iter().position(|it| it.word == wanted).unwrap_or(0);
        Self {
            name,
            choices,
            chosen,
        }
    }

    pub fn choice(&self) -> &Choice {
        &self.choices[self.chosen]
    }

    pub fn step(&mut self, by: isize) {
        self.chosen = (self.chosen as isize + by).rem_euclid(self.choices.len() as isize) as usize;
    }
}

impl Dialog {
    /// It starts at `wanted`. A rule file or a port is offered only if the game `now` has it, since
    /// a file's word is not enough to open a path.
    pub fn new(wanted: &NewGame, now: &NewGame, rating: &Rating) -> Self {
        let same_rules = choice(
            NewGame::SAME_RULES,
            "the same rules",
            "Those of your rule file.",
        );
        let same_rules = Some(same_rules).filter(|it| it.word == now.game);
        let colours = vec![
            choice("white", "White", ""),
            choice("black", "Black", ""),
            choice(NewGame::RANDOM_COLOUR, "by lot", ""),
            choice(
                NewGame::BOTH_COLOURS,
                "both",
                "Two people play at one board.",
            ),
        ];
        let level = wanted
            .strength()
            .map(|_| choice(&wanted.opponent, &wanted.opponent, ""));
        let clock = wanted.control().map(|it| timed(&it.to_string()));
        let no_clock = choice(NewGame::NO_CLOCK, "none", "");
        let clocks = std::iter::once(no_clock).chain(CLOCKS.map(timed)).collect();
        let port = Some(choice(&now.device, &now.device, ""));
        let suggested = rating.suggestion();
        let mut opponent = Row::new("Opponent", opponents(suggested), level, &wanted.opponent);
        if wanted.strength().is_none() {
            opponent = Row::new("Opponent", opponent.choices, None, NewGame::SUGGESTED);
        }
        Self {
            rows: [
                Row::new(
                    "Game",
                    Game::names().map(game).collect(),
                    same_rules,
                    &wanted.game,
                ),
                Row::new("You play", colours, None, &wanted.colour),
                opponent,
                Row::new("Clock", clocks, clock, &wanted.clock),
                Row::new("Played by", devices(), port, &wanted.device),
            ],
            current: 0,
            suggested,
            remark: format!("{rating}."),
        }
    }

    pub fn step(&mut self, by: isize) {
        self.current = (self.current as isize + by).rem_euclid(self.rows.len() as isize) as usize;
    }

    pub fn choices(&self) -> NewGame {
        let [game, colour, opponent, clock, device] =
            self.rows.each_ref().map(|it| it.choice().word.clone());
        NewGame {
            game,
            colour,
            opponent,
            clock,
            device,
        }
    }
}

fn game(name: &str) -> Choice {
    let note = match name {
        "chess" => "",
        "chess960" => "Chess from a shuffled first rank.",
        "gambit" => "An invented game: today's, and then another each time.",
        "simplified" => "Chess with ore and buildings.",
        _ => "Its rules are shown before it starts.",
    };
    choice(name, name, note)
}

/// The suggested one stands beside its rating, so that one step gives the next.
fn opponents(suggested: Elo) -> Vec<Choice> {
    let mut choices = Vec::new();
    for rating in (Elo::LEAST..=Elo::MOST).step_by(100) {
        if rating == suggested.get() {
            let note =
                "It follows your rating. A game of chess counts for that if you take no help.";
            choices.push(choice(
                NewGame::SUGGESTED,
                format!("{rating}, suggested"),
                note,
            ));
        }
        choices.push(match rating {
            Elo::MOST => choice("full", "full strength", ""),
            _ => choice(
                rating,
                rating,
                "600 is a beginner, 1500 a club player and 2200 a master.",
            ),
        });
    }
    choices
}

fn timed(control: &str) -> Choice {
    choice(
        control,
        control,
        "Minutes for each side, and the seconds that each move adds.",
    )
}

fn devices() -> Vec<Choice> {
    let rtl = "Cycle by cycle, so it plays weakly. With Verilator it compiles for about two minutes \
               the first time, and then sees some hundred positions a second. Without, it sees one.";
    vec![
        choice(
            "auto",
            "a board, or else the twin",
            "The first board that answers. With none, its software twin plays.",
        ),
        choice(
            "twin",
            "the twin",
            "The hardware's search, in software. It starts at once.",
        ),
        choice("rtl", "the simulated hardware", rtl),
    ]
}
