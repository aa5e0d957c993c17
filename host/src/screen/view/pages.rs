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

const MOVING: &str = "\
Mouse      Drag a piece, or click it and then a marked square.
Typing     A move such as Nf3, e2e4 or O-O, and Enter.
Pasting    A move, a FEN or a game in PGN. Enter then plays or loads it.";

const IN_A_GAME: &str = "\
Cursor     Arrows move it, Enter or Space picks, Esc lets go.
Premove    Give your move while the machine thinks. Esc cancels it.

N  new game: opponent, colour, clock        U  take back a move
L  your games: resume or review one         V  review this game
S  show or hide the score and the line      H  hint
=  offer a draw                             :resign  give up
E  set up a position                        T  the town: build, use, destroy
W  watch the chip work on this position     Space  make the machine move now";

const IN_A_REVIEW: &str = "
← →  a move back or on      Home End  the start or the end, or click the graph
↑ ↓  the last or next mistake: the better move is purple
Tab  play the best move     Esc  back to the game's moves, or leave the review
E  set up a position        P  play the machine from here
Z  solve your mistakes      L  the list of games";

const AMONG_PUZZLES: &str = "\
Cursor     Arrows move it, Enter or Space picks, Esc lets go.

Tab  the next puzzle                        H  which piece moves
V  analyse this position                    S  the solution
A puzzle counts only if you solve it with no help and no wrong move.";

const ALWAYS: &str = "\
F  flip the board     R  the rules          Q  quit (Ctrl-C too)

If a letter could begin your move, as N does Nf3, press it twice or add Enter.

Marks      ●  a move          > <  a capture       ! !  an attacked king
           ╳  a hole          [ ]  the cursor       ~   yellow: lands and dies
           : :  what a building would reach
           The last move is blue, or ( ). A hint is purple, or ? ?.";

/// Each page tells the top line that it could show.
pub fn help(screen: &Screen, frame: &mut Frame, top: u16) -> u16 {
    let keys = match (&screen.review, &screen.puzzles) {
        (Some(_), _) => IN_A_REVIEW,
        (None, Some(_)) => AMONG_PUZZLES,
        (None, None) => IN_A_GAME,
    };
    draw(
        frame,
        "Help",
        &[MOVING, keys, ALWAYS].join("\n"),
        "Any key: back",
        top,
    )
}

pub fn rules(screen: &Screen, frame: &mut Frame, top: u16) -> u16 {
    let game = screen.position().game();
    let mut lines = game.summary();
    if let Some(limit) = screen.session.turn_timer().filter(|_| screen.is_in_game()) {
        let seconds = limit.as_secs_f64();
        lines.insert(
            0,
            format!("You have {seconds} s a turn, or it is skipped. --turn-timer changes that."),
        );
    }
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
        if screen.is_in_game() {
            "Enter play   N another   Q quit"
        } else {
            "Any key: back"
        },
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
