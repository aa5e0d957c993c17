//! A game's rules for people: plain words, and a diagram of each piece.

mod diagram;
mod movement;

pub use diagram::Mark;

use crate::{Building, Game, Kind, Square, Town, Win};

/// The columns that [`Game::explanation`] keeps within.
const WIDTH: usize = 78;

impl Game {
    /// The rules other than the pieces' movement, a paragraph an item.
    pub fn summary(&self) -> Vec<String> {
        let mut rules = vec![self.board_in_words(), self.win_in_words()];
        if self.sandwich() {
            let spared = match self.win() {
                Win::Checkmate => {
                    format!(" A {} is never taken so.", self.piece(Kind::KING).name())
                }
                _ => String::new(),
            };
            rules.push(format!(
                "Sandwich: your move also takes each enemy piece that it leaves directly between \
                 the moved piece and another of yours, along a rank or file.{spared}"
            ));
        }
        let has_pawn = self.kinds().any(|kind| self.piece(kind).goes_unnamed());
        let special_moves = match (self.has_castling(), self.has_double_step()) {
            (true, true) => Some("Castling, the pawn's double step and en passant are allowed."),
            (true, false) => Some("Castling is allowed. There is no double step or en passant."),
            (false, true) => {
                Some("The pawn has its double step and en passant. There is no castling.")
            }
            (false, false) => {
                has_pawn.then_some("There is no castling, double step or en passant.")
            }
        };
        rules.extend(special_moves.map(String::from));
        if self.has_buildings() {
            rules.extend(buildings_in_words());
        }
        rules.push(
            "It is a draw when a position stands for the third time, or after fifty moves each \
             with nothing taken and no move by a piece that only goes forward."
                .into(),
        );
        rules
    }

    /// A piece's name, letter, value and movement, in a few sentences.
    pub fn describe(&self, kind: Kind) -> String {
        let piece = self.piece(kind);
        let standing = if piece.royal() {
            "royal".into()
        } else {
            format!("worth {:.1}", f64::from(piece.value()) / 100.0)
        };
        let mut text = format!(
            "{} ({}), {standing}. {}",
            capitalised(piece.name()),
            piece.letter().to_ascii_uppercase(),
            movement::in_words(piece)
        );
        let choices = piece.promotes().iter().map(|&new| self.piece(new).name());
        if !piece.promotes().is_empty() {
            text += &format!(" On the far rank it promotes to {}.", listed(choices, "or"));
        }
        text
    }

    /// The name, the summary, and each piece's diagram beside its description, for 80 columns.
    pub fn explanation(&self) -> String {
        let mut lines = vec![self.name().to_owned(), String::new()];
        for rule in self.summary() {
            lines.extend(wrapped(&rule, WIDTH));
        }
        lines.extend([String::new(), Mark::LEGEND.into()]);
        for kind in self.kinds().rev() {
            lines.push(String::new());
            let rows = self.diagram(kind).map(|row| {
                String::from_iter(row.into_iter().flat_map(|mark| [' ', mark.symbol()]))
            });
            let indent = rows[0].chars().count();
            let words = wrapped(&self.describe(kind), WIDTH - indent - 3);
            for line in 0..rows.len().max(words.len()) {
                let [row, words] =
                    [rows.get(line), words.get(line)].map(|text| text.map_or("", |text| text));
                lines.push(format!("{row:indent$}   {words}").trim_end().into());
            }
        }
        lines.join("\n")
    }

    fn board_in_words(&self) -> String {
        let size = self.size();
        let holes = listed(Square::each(self.holes()), "and");
        match self.holes().count_ones() {
            0 => format!("The board is {size} by {size}."),
            count => format!(
                "The board is {size} by {size}, with {} on {holes}. Nothing lands in a hole or \
                 slides across one, but a leap clears it.",
                if count == 1 { "a hole" } else { "holes" }
            ),
        }
    }

    /// The way to win, in one short sentence.
    pub fn how_to_win(&self) -> String {
        let royal = self.piece(Kind::KING).name();
        match self.win() {
            Win::Checkmate => format!("Win by checkmating the {royal}."),
            Win::Crown => format!("Win by taking the enemy {royal}."),
            Win::FarRank => "Win by landing any piece on the far rank.".into(),
            Win::CaptureAll => "Win by taking every enemy piece.".into(),
        }
    }

    fn win_in_words(&self) -> String {
        let more = match self.win() {
            Win::Checkmate => "Stalemate is a draw.",
            Win::Crown if !self.has_buildings() => {
                "There is no check. A side whose pieces cannot move has lost. Two bare royals \
                 are a draw unless one can force a win."
            }
            Win::Crown => "There is no check. A side whose pieces cannot move has lost.",
            _ => "A side whose pieces cannot move has lost.",
        };
        format!("{} {more}", self.how_to_win())
    }
}

fn buildings_in_words() -> Vec<String> {
    let mut rules = vec![
        format!(
            "A turn is one move, or one building placed, used or destroyed, and earns 1 ore, up to \
             {}. Buildings stand in slots around the edge: l1-l8 on the left, r1-r8 on the right, \
             and behind your first rank, a0-h0 or a9-h9.",
            Town::MAX_ORE
        ),
        "The first four below turn squares yellow, and any piece that lands on one dies. The other \
         four work once, and never on a king. They and the mine go in your own half."
            .into(),
    ];
    rules.extend(Building::ALL.map(|building| {
        let (name, cost) = (capitalised(building.name()), building.cost());
        format!("{name}, {cost} ore: {}.", building.describe())
    }));
    rules.push(
        "The steps are pawn, knight, bishop, rook, queen. A piece next to an enemy building can \
         destroy it. Write crossbow@l4, mine@d4, teleport@b1-c3, convert@b2=N, degrade@b6, \
         destroy@r5 or pass."
            .into(),
    );
    rules
}

/// `a, b and c`.
fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
