# Strength, tuning and speed. docs/engine.md and docs/performance.md have the methods.

DATA ?= ../shared/data
GAMES ?= 200
CLOCK ?= 10
OPPONENTS ?= fairymax phalanx toga2
FEATURES ?= killers check-extension null-move reductions futility hash draws skip-hopeless
CYCLES ?= 2000000
SPRT_ELO ?= 0 10
SPRT_GAMES ?= 10000

ENGINE := $(or $(CARGO_TARGET_DIR),target)/release/cellchess
PLAY_MATCH := env python3 tools/matches/play_match.py --engine $(ENGINE) --games $(GAMES) \
	--openings $(DATA)/openings/noob_2moves.epd

.PHONY: release-engine match ladder calibrate sprt feature-match cores-match wac network spsa tune bench

release-engine:
	@tools/install rust
	@$(CARGO) build --release --package cellchess --bin cellchess

match: release-engine ## play GAMES games against each of OPPONENTS, at CLOCK seconds a game or MOVETIME ms a move
	@tools/install python-chess $(OPPONENTS)
	@for opponent in $(OPPONENTS); do \
		$(PLAY_MATCH) $$opponent $(if $(MOVETIME),--movetime $(MOVETIME),--clock $(CLOCK) --play-out) \
			--pgn build/matches/$$opponent.pgn $(ARGS) || exit; \
	done

ladder: release-engine ## play the whole chip against Stockfish and others, and plot where it is level
	@tools/install python-chess matplotlib stockfish toga2 glaurung ethereal
	@env python3 tools/matches/ladder.py --engine $(ENGINE) --openings $(DATA)/openings/noob_2moves.epd \
		--folder build/ladder --plot docs/ladder.svg $(ARGS)

calibrate: release-engine ## measure each rating of --elo, against Stockfish's UCI_Elo and its own steps
	@tools/install python-chess stockfish
	@env python3 tools/matches/calibrate.py --engine $(ENGINE) --openings $(DATA)/openings/noob_2moves.epd \
		--folder build/calibration $(ARGS)

sprt: release-engine ## test this build against the binary BASELINE, at CYCLES a move or BOARD_MS on all cores
	@tools/install python-chess
	@$(PLAY_MATCH) cellchess $(if $(BASELINE),--baseline $(BASELINE)) --sprt $(SPRT_ELO) --games $(SPRT_GAMES) \
		$(if $(BOARD_MS),--board-ms $(BOARD_MS) --cores all --their-cores all,--cycles $(CYCLES)) \
		--pgn build/matches/sprt.pgn $(ARGS)

feature-match: release-engine ## play against itself less each of FEATURES, at CYCLES a move
	@tools/install python-chess
	@for feature in $(FEATURES); do \
		$(PLAY_MATCH) cellchess --without $$feature --cycles $(CYCLES) \
			--pgn build/matches/without-$$feature.pgn $(ARGS) || exit; \
	done

cores-match: release-engine ## play all cores against one, at the same depth
	@tools/install python-chess
	@$(PLAY_MATCH) cellchess --cores all --depth 8 --pgn build/matches/cores.pgn $(ARGS)

wac: release-engine ## solve the 300 tactics of Win At Chess at 1 s each
	@$(ENGINE) --device twin search --movetime 1000 --file $(DATA)/suites/wacnew.epd $(ARGS)

network: release-engine ## train the built-in networks again, with Stockfish as their teacher
	@tools/install stockfish
	@for fit in "256 --epochs 16" "64 --epochs 4" "32 --epochs 5"; do \
		$(ENGINE) train --teacher stockfish --positions 200000000 --neurons $$fit \
			--keep build/training --out crates/evaluation/networks/chess-$${fit%% *}.cellnet $(ARGS) || exit; \
	done

spsa: ## tune the search's numbers by games against itself, and print them
	@tools/install rust
	@$(CARGO) run --release --package cellchess-trainer --bin spsa -- $(ARGS)

tune: ## play games against itself, and fit the weights of the terms to them
	@tools/install rust
	@$(CARGO) run --release --package cellchess-trainer --bin tune -- $(ARGS)

bench: ## compare speeds: a naive scan, the twin, Stockfish, the RTL and the projected board
	@tools/install rust verilator yosys stockfish
	@$(CARGO) run --release --package cellchess-benchmark -- $(ARGS)

.PHONY: marks
marks: release-engine ## compare the marks of annotate with Stockfish's, in 30 of Morphy's games
	@tools/install python-chess stockfish
	@env python3 tools/matches/marks.py --engine $(ENGINE) --pgn $(DATA)/pgn/Morphy_UTF8.pgn --folder build/marks $(ARGS)
