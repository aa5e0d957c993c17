//! `cellchess completions`: a script that completes commands and options in a shell.

use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

const LEVELS: &[&str] = &["gentle", "sharp", "beam"];
/// Options that parse their own values, which clap therefore does not know.
const SUGGESTIONS: [(&str, &[&str]); 5] = [
    ("device", &["auto", "rtl", "twin", "xem6010"]),
    ("game", &["chess", "chess960", "gambit", "simplified"]),
    ("level", LEVELS),
    ("white", LEVELS),
    ("black", LEVELS),
];

#[derive(clap::Args)]
#[command(after_help = "For example, in ~/.bashrc: source <(cellchess completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut with_suggestions(super::Cli::command()),
        "cellchess",
        &mut script,
    );
    say!("{}", String::from_utf8(script)?.trim_end())
}

fn with_suggestions(command: Command) -> Command {
    let command = command.mut_args(|option| {
        match SUGGESTIONS.iter().find(|(name, _)| option.get_id() == name) {
            Some(&(_, values)) => option.value_parser(PossibleValuesParser::new(values)),
            None => option,
        }
    });
    command.mut_subcommands(with_suggestions)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    #[test]
    fn every_suggestion_is_accepted() {
        for (option, values) in super::SUGGESTIONS {
            let command = if option == "level" {
                "play"
            } else {
                "selfplay"
            };
            for value in values {
                let words = ["cellchess", command, &format!("--{option}={value}")];
                assert!(crate::cli::Cli::try_parse_from(words).is_ok(), "{words:?}");
            }
        }
    }
}
