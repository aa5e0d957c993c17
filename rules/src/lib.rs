//! Games, positions, moves, notation and evaluation weights for cellchess.
