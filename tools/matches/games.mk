# Levels and buildings, measured by self-play on the twin.

SELFPLAY := env python3 tools/matches/selfplay.py --engine $(ENGINE)

.PHONY: level-match gambit-match building-census

level-match: release-engine ## play sharp and beam against gentle in 30 invented games, with both colours
	@$(SELFPLAY) match sharp gentle --first-seed 101 $(ARGS)
	@$(SELFPLAY) match beam gentle --first-seed 101 $(ARGS)

gambit-match: release-engine ## play against the binary BASELINE in 30 invented games, at CYCLES a move
	@$(CARGO) run --release --package cellchess-benchmark --bin gambit-match -- \
		--engine $(ENGINE) --baseline $(BASELINE) --limit "cycles $(CYCLES)" $(ARGS)

building-census: release-engine ## count the buildings bought, used and destroyed in self-play
	@$(SELFPLAY) census sharp sharp --game simplified --seeds 48 --movetime 20 $(ARGS)
