//! One level of the adder tree, as a heat map over the cells that each sum covers.

use cellchess_protocol::network::beats;
use cellchess_sim::probe::{Level, Sum};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::scene::Scene;
use crate::screen::view::grid::middle;

/// Draws the sums, and gives the text for the panel.
pub fn draw(scene: &Scene, level: usize, buffer: &mut Buffer) -> Vec<Line<'static>> {
    let (look, levels) = (scene.screen.look, &scene.sight.levels);
    for sum in &levels[level].sums {
        let below = scene
            .cells
            .iter()
            .filter(|(_, square)| sum.cells & square.bit() != 0);
        let area = below.map(|it| it.0).reduce(Rect::union).unwrap_or_default();
        draw_sum(scene, sum, area, buffer);
    }

    let heading = match level {
        0 if scene.sight.linear.is_some() => "The 64 leaves: neurons".into(),
        0 => "The 64 leaves".into(),
        _ => format!("Adders, level {level} of 6"),
    };
    let mut lines = vec![
        Line::from(heading).bold(),
        Line::from("centipawns for White").dim(),
        Line::default(),
    ];
    for (index, Level { name, sums }) in levels.iter().enumerate() {
        let changed = sums.iter().filter(|sum| sum.value != sum.before).count();
        let marker = if index == level { '▸' } else { ' ' };
        let line = Line::from(format!(
            "{marker} {:>2} {name:<9}{changed:>3} changed",
            sums.len()
        ));
        lines.push(if index == level { line.bold() } else { line });
    }
    let scale =
        [-900, -300, -100, 0, 100, 300, 900].map(|value| Span::styled("  ", look.heat(value)));
    let sight = scene.sight;
    let score = format!(
        "The score is {:+}. Before the last move it was {:+}.",
        sight.score, sight.score_before
    );
    lines.extend([
        Line::default(),
        match (level, sight.linear) {
            (0, None) => "Each cell gives the worth of its piece and its square.".into(),
            (0, Some(_)) => format!(
                "Each sums {} neurons, as one side sees the board.",
                beats(sight.evaluator.neurons())
            )
            .into(),
            (6, None) => score.into(),
            (6, Some(linear)) => format!("The linear term adds {linear:+}. {score}").into(),
            _ => "Each adder joins two neighbours from the level before.".into(),
        },
        Line::default(),
        "* changed by the last move".into(),
    ]);
    if look.colour {
        lines.push(
            [&["Black ".into()], &scale[..], &[" White".into()]]
                .concat()
                .into(),
        );
    }
    lines
}

fn draw_sum(scene: &Scene, sum: &Sum, area: Rect, buffer: &mut Buffer) {
    let style = scene.screen.look.heat(sum.value);
    buffer.set_style(area, style);
    // Neighbours may have the same heat, so each sum needs an edge.
    if area.height > 2 {
        Block::bordered().render(area, buffer);
    } else if sum.cells.count_ones() > 1 {
        for y in area.top()..area.bottom() {
            buffer[(area.left(), y)].set_char('▏');
        }
    }
    let leaf = scene
        .cells
        .iter()
        .find(|(_, square)| square.bit() == sum.cells);
    // A neuron has a place in the grid, but no square.
    let leaf = leaf.filter(|_| scene.sight.linear.is_none());
    let piece = leaf.and_then(|&(_, square)| scene.position.piece_at(square));
    let letter = piece.map(|piece| scene.position.game().letter(piece));
    let label = String::from_iter(
        letter
            .into_iter()
            .chain((sum.value != sum.before).then_some('*')),
    );
    let value = if sum.value == 0 {
        "·".into()
    } else {
        format!("{:+}", sum.value)
    };

    let (x, y) = middle(area);
    for (text, y, style) in [(label, y - 1, style.bold()), (value, y, style)] {
        buffer.set_string(x - text.chars().count() as u16 / 2, y, text, style);
    }
}
