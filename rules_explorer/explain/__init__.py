"""The working: steps, formulas, break-evens and example rolls, all derived from the rules."""
