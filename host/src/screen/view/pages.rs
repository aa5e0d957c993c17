//! The pages of text: the help, and a game's rules.

use cellchess_rules::{Building, Game, Kind, Mark, printable};
use ratatui::Frame;
use ratatui::layout::Constraint;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph};

use crate::screen::state::Screen;
use crate::wording::printable_lines;

const WIDTH: u16 = 80;
const DIAGRAM_WIDTH: usize = 16;

const HELP: &str = "\
Mouse      Drag a piece, or click it and then a marked square.
Cursor     Arrows move it, Enter or Space picks, Esc lets go.
Typing     A move such as Nf3, e2e4 or O-O, and Enter.
Pasting    A move, a FEN or a game in PGN. Enter then plays or loads it.

N  new game (a new invention in gambit)     F  flip the board
U  take back your move and the reply        H  hint
R  the rules of this game                   T  the town: build, use, destroy
Q  quit (Ctrl-C too)                        Space  make the machine move now
:  a word: resign, fen, moves               PgUp PgDn  scroll the moves
W  a window into the chip: the hardware at work on this position

If a letter could begin your move, as N does Nf3, press it twice or add Enter.

Marks      ●  a move          > <  a capture       ! !  check
           ╳  a hole          [ ]  the cursor       ~   yellow: lands and dies
           The last move is blue, or ( ). A hint is purple, or ? ?.";

/// Each page tells the top line that it could show.
pub fn help(frame: &mut Frame, top: u16) -> u16 {
    draw(frame, "Help", HELP, "Any key: back", top)
}

pub fn rules(screen: &Screen, frame: &mut Frame, top: u16) -> u16 {
    let game = screen.position().game();
    let mut lines = game.summary();
    if game.has_buildings() {
        let letters = Building::ALL
            .map(|it| format!("{}\u{a0}{}", it.letter().to_ascii_uppercase(), it.name()));
        lines.push(format!(
            "\nOn the screen: {}. Click a slot or press T.",
            letters.join(", ")
        ));
    } else {
        let kinds = Vec::from_iter(game.kinds().rev());
        let across = usize::from(frame.area().width.min(WIDTH)) / DIAGRAM_WIDTH;
        for row in kinds.chunks(across.max(1)) {
            lines.extend(diagrams(game, row));
        }
        lines.push(format!("{}\n", Mark::LEGEND));
        lines.extend(kinds.iter().map(|&kind| game.describe(kind)));
    }
    let title = format!("The rules of {}", printable(game.name()));
    draw(
        frame,
        &title,
        &printable_lines(&lines.join("\n")),
        "Enter play   N new   Q quit",
        top,
    )
}

/// The diagrams of `kinds` side by side, under their names.
fn diagrams(game: &Game, kinds: &[Kind]) -> Vec<String> {
    let mut lines = Vec::new();
    for &kind in kinds {
        let marks = |row: [Mark; 7]| row.map(|mark| mark.symbol().to_string()).join(" ");
        let name = format!("{:^13.13}", game.piece(kind).name());
        let column = Vec::from_iter(
            [String::new(), name]
                .into_iter()
                .chain(game.diagram(kind).map(marks)),
        );
        lines.resize(column.len(), String::new());
        for (line, part) in lines.iter_mut().zip(column) {
            *line += &format!("{part:DIAGRAM_WIDTH$}");
        }
    }
    lines
}

fn draw(frame: &mut Frame, title: &str, text: &str, keys: &str, top: u16) -> u16 {
    let width = frame.area().width.clamp(1, WIDTH);
    let lines = textwrap::wrap(text.trim_end(), usize::from(width));
    let height = lines.len() as u16 + 2;
    let area = frame
        .area()
        .centered(Constraint::Length(width), Constraint::Length(height));
    let hidden = height - area.height;
    let top = top.min(hidden);

    let mut block = Block::new().borders(Borders::TOP | Borders::BOTTOM);
    block = block
        .title(format!("{title} ").bold())
        .title_bottom(format!("{keys} ").bold());
    if hidden > 0 {
        let more = if top < hidden {
            " ↓ more "
        } else {
            " ↑ back "
        };
        block = block.title_bottom(Line::from(more).reversed().right_aligned());
    }
    let lines = Vec::from_iter(lines.into_iter().map(Line::from));
    frame.render_widget(Paragraph::new(lines).scroll((top, 0)).block(block), area);
    top
}
