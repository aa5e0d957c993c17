use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::pieces::{self, PieceTable};
use super::special_moves::Request;
use super::{Fault, RuleFileError, checked_name};
use crate::game::{Definition, Origin, SpecialMoves, chess, placement::Placement};
use crate::{Game, Position, Win, printable::quoted};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of rules")]
struct RuleFile {
    name: Spanned<String>,
    size: Spanned<i64>,
    start: Spanned<String>,
    win: Spanned<String>,
    #[serde(default)]
    sandwich: bool,
    special_moves: Option<Spanned<Request>>,
    buildings: Option<Spanned<bool>>,
    pieces: Spanned<PieceTable>,
}

impl Game {
    /// The game that a rule file describes.
    ///
    /// ```
    /// let game = cellchess_rules::Game::from_rule_file(r#"
    ///     name = "Knights' race"
    ///     size = 6
    ///     start = "nnnnnn/6/2*3/3*2/6/NNNNNN"
    ///     win = "far-rank"
    ///     pieces.n = { moves = "fhN" }
    /// "#)?;
    /// assert_eq!(game.squares().count_ones(), 34);
    /// # Ok::<(), cellchess_rules::RuleFileError>(())
    /// ```
    pub fn from_rule_file(text: &str) -> Result<Self, RuleFileError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // Text that is copied from a web page has no-break spaces, which TOML refuses.
        let text = text.replace('\u{a0}', " ");
        let file = toml::from_str(&text).map_err(Fault::from);
        (file.and_then(RuleFile::game)).map_err(|fault| fault.located_in(&text))
    }

    /// Reads what [`rules_on_one_line`](Self::rules_on_one_line) wrote.
    pub(crate) fn from_rules_on_one_line(text: &str) -> Result<Self, RuleFileError> {
        let file = toml::de::ValueDeserializer::parse(text).and_then(RuleFile::deserialize);
        (file.map_err(Fault::from).and_then(RuleFile::game))
            .map_err(|fault| RuleFileError::new(None, format!("the Rules tag: {}", fault.cause)))
    }
}

impl RuleFile {
    fn game(self) -> Result<Game, Fault> {
        let name = checked_name(&self.name)?.to_owned();
        let (size, win, special_moves) = (self.size()?, self.win()?, self.special_moves()?);
        let place = |pieces| {
            let start = self.start.get_ref().trim();
            if start.contains(char::is_whitespace) {
                return Err(
                    self.bad_start("give the placement alone, with no spaces or further fields")
                );
            }
            Placement::read(start, size, pieces).map_err(|cause| self.bad_start(cause))
        };
        // Values are measured on the board, and number the kinds, so the start is read twice.
        let read = |squares| pieces::read(&self.pieces, win, squares, special_moves);
        let unmeasured = read(0)?;
        let pieces = read(place(&unmeasured)?.squares())?;
        if win.needs_royal() && !pieces.iter().any(|piece| piece.royal) {
            let cause = format!("a win by {} needs a piece with royal = true", win.name());
            return Err(Fault::new(self.win.span(), cause));
        }
        let mut definition = Definition {
            name,
            start: place(&pieces)?,
            win,
            sandwich: self.sandwich,
            special_moves,
            buildings: self.buildings.as_ref().is_some_and(|on| *on.get_ref()),
            pieces,
        };
        let losses = definition.drop_impossible_moves();
        if let Some(key) = self.special_moves.as_ref().filter(|_| !losses.is_empty())
            && (matches!(key.get_ref(), Request::Moves(_)) || !definition.special_moves.any())
        {
            return Err(Fault::new(key.span(), losses.join("; ")));
        }
        if let Some(key) = self.buildings.as_ref().filter(|_| definition.buildings) {
            check_suits_buildings(&definition).map_err(|cause| Fault::new(key.span(), cause))?;
        }
        let game = Game::new(definition, Origin::RuleFile);
        self.playable(game.with_loss(losses.first().copied()))
    }

    fn size(&self) -> Result<u8, Fault> {
        match *self.size.get_ref() {
            size @ 6..=8 => Ok(size as u8),
            size => Err(Fault::new(
                self.size.span(),
                format!("the size is {size}, not 6, 7 or 8"),
            )),
        }
    }

    fn win(&self) -> Result<Win, Fault> {
        let name = self.win.get_ref();
        let named = |win: &Win| win.name().eq_ignore_ascii_case(name.trim());
        Win::ALL.into_iter().find(named).ok_or_else(|| {
            let names = Win::ALL.map(Win::name).join(", ");
            let cause = format!("win is {}, not one of {names}", quoted(name));
            Fault::new(self.win.span(), cause)
        })
    }

    fn special_moves(&self) -> Result<SpecialMoves, Fault> {
        let Some(key) = &self.special_moves else {
            return Ok(SpecialMoves::default());
        };
        (key.get_ref().wanted()).map_err(|cause| Fault::new(key.span(), cause))
    }

    fn playable(&self, game: Game) -> Result<Game, Fault> {
        let start = Position::start(&Arc::new(game.clone()));
        start
            .check_placement()
            .map_err(|error| self.bad_start(error))?;
        match start.outcome() {
            Some(outcome) => Err(self.bad_start(format!("the game is already over: {outcome}"))),
            None => Ok(game),
        }
    }

    fn bad_start(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(self.start.span(), format!("start: {cause}"))
    }
}

/// Buildings are defined for the board and pieces of chess alone.
fn check_suits_buildings(definition: &Definition) -> Result<(), String> {
    let need = if definition.start.squares() != u64::MAX {
        "a board of 8 with no holes"
    } else if definition.win != Win::Crown || definition.sandwich {
        "win = \"crown\" and no sandwich"
    } else if definition.pieces != chess::pieces() {
        "the [pieces] of chess unchanged, as `cellchess rules` prints them"
    } else {
        return Ok(());
    };
    Err(format!("buildings needs {need}"))
}
