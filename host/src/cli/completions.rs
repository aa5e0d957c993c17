//! `cellchess completions`: a script that completes commands and options in a shell.

use clap::CommandFactory;
use clap_complete::Shell;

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
        &mut super::Cli::command(),
        "cellchess",
        &mut script,
    );
    say!("{}", String::from_utf8(script)?.trim_end())
}
