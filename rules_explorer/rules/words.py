"""What a verdict is worded with."""

from rules_explorer.errors import shown
from rules_explorer.question.naming import Company, opponents, with_allies
from rules_explorer.question.verdict import closeness, contest, said, to_the_aim, worth_of_a_trick
from rules_explorer.words import (
    counted,
    how_often,
    listed,
    mid_sentence,
    one_line,
    percent,
    points,
    sentence,
    sentence_start,
    signed,
    spelled,
    to_roll,
)
from rules_explorer.words import number as in_figures

__all__ = [
    "Company",
    "closeness",
    "contest",
    "counted",
    "how_often",
    "in_figures",
    "listed",
    "mid_sentence",
    "one_line",
    "opponents",
    "percent",
    "points",
    "said",
    "sentence",
    "sentence_start",
    "shown",
    "signed",
    "spelled",
    "to_roll",
    "to_the_aim",
    "with_allies",
    "worth_of_a_trick",
]
