//! What `review` and `puzzles` share: the options of the screen, and the game that may follow.

use cellchess::engine::Engine;
use cellchess_rules::{Colour, Position};

use super::global::Global;
use super::play::{conclude, look};
use super::{game_engine, terminal};
use crate::coach::Scorecard;
use crate::play::{GameSession, Players};
use crate::screen::Opening;

#[derive(clap::Args)]
pub struct Form {
    /// Draw chess pieces as letters, for fonts that lack their figures
    #[arg(long)]
    letters: bool,

    /// Print lines of text, as when input or output is a pipe
    #[arg(long)]
    plain: bool,
}

impl Form {
    pub fn is_plain(&self) -> bool {
        terminal::wants_plain(self.plain)
    }

    /// Runs the full screen, from which the person may go on to play. Gives the score of any puzzles.
    pub fn on_screen(
        &self,
        engine: Engine,
        global: &Global,
        opening: Opening,
    ) -> anyhow::Result<Option<Scorecard>> {
        let mut session = GameSession::begin(
            Position::start(&global.game()),
            Players::One(Colour::White),
            None,
        );
        let ending =
            game_engine::on_screen(&mut session, engine, global, look(self.letters), opening);
        if !session.person_has_moved() {
            return ending;
        }
        let score = ending.as_ref().ok().cloned().flatten();
        conclude(&mut session, ending.map(drop), true).map(|()| score)
    }
}
