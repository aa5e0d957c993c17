use cellchess_protocol::Evaluator;

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error("{0}")]
    Io(std::io::Error),
    /// It does not begin as a network file does.
    #[error("it is not a cellchess network; `cellchess train` writes those")]
    NotANetwork,
    /// A later release wrote it.
    #[error("it is a network of format version {0}, which needs a newer cellchess")]
    Version(u16),
    /// It ends too soon.
    #[error("the network is cut short")]
    Cut,
    /// Its checksum is wrong, or a value cannot be.
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
    /// It belongs to another game.
    #[error("the network was trained for {trained_for}, whose rules are not those of {asked}")]
    #[non_exhaustive]
    OtherRules {
        /// The name of the network's game.
        trained_for: String,
        /// The name of the game to be played.
        asked: String,
    },
    /// The cores cannot hold it.
    #[error("it is a {network}, and the cores' evaluator is: {cores}")]
    #[non_exhaustive]
    OtherCores {
        /// What the network needs.
        network: Evaluator,
        /// What the cores have.
        cores: Evaluator,
    },
}
