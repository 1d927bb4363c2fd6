"""What every game shares: inputs, trees of rolls, the fight solver, odds and verdicts."""
