use cellchess_formats::Record;
use cellchess_rules::{Move, Position};
use serde::Serialize;
use serde_json::Value;

use crate::wording::printable_lines;

/// What a command says of one position, for scripts and for people.
pub struct Answer {
    pub fields: Value,
    pub text: String,
    /// Whether it is the answer that the record expects, if it expects one.
    pub passed: Option<bool>,
}

#[derive(Serialize)]
struct Object<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    fields: &'a Value,
}

impl Answer {
    pub fn new(fields: Value, text: String) -> Self {
        Self {
            fields,
            text,
            passed: None,
        }
    }

    /// Adds whether it is what the record asks for. Each demand is such as `wants Ra8#`.
    pub fn judge(&mut self, solved: bool, demands: &[String]) {
        self.fields["solved"] = solved.into();
        self.passed = Some(solved);
        self.text += &match solved {
            true => "\nSolved".into(),
            false => format!("\nNot solved; the record {}", demands.join(", and ")),
        };
    }

    pub fn print(&self, record: &Record, json: bool, follows_another: bool) -> anyhow::Result<()> {
        let (fen, id) = (record.position.fen(), record.id.as_deref());
        if json {
            let fields = &self.fields;
            return say!("{}", serde_json::to_string(&Object { fen, id, fields })?);
        }
        let gap = if follows_another { "\n" } else { "" };
        let id = id.map_or(String::new(), |id| format!("  ({id})"));
        say!(
            "{}",
            printable_lines(&format!("{gap}{fen}{id}\n{}", self.text))
        )
    }
}

/// A choice of moves in one position, in UCI.
pub fn uci_list(position: &Position, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| position.uci(mv)).collect()
}
