"""`battle`."""

import re
from argparse import Namespace

from rules_explorer.battle_answer import BattleAnswer
from rules_explorer.battles.in_words import Known
from rules_explorer.battles.lineup import REST, kinds_in
from rules_explorer.battles.request import game_named, requested
from rules_explorer.battles.scenario import table_inputs
from rules_explorer.battles.search import FALL
from rules_explorer.characters.character import FOE
from rules_explorer.characters.files import characters_of_files
from rules_explorer.cli.arguments import USUAL_RISK
from rules_explorer.cli.casting import tell_of
from rules_explorer.cli.report import read_inputs
from rules_explorer.errors import BadInput, shown
from rules_explorer.safe_files import write_whole

_A_RULING = re.compile(r"[a-z_]+=[^\s;,]*")


def run_battle(arguments: Namespace) -> None:
    game, party, out = (
        game_named(arguments.game),
        characters_of_files(arguments.party),
        arguments.handout,
    )
    if out and out.exists() and not arguments.force:
        raise BadInput(f"{out} is already there, so nothing was written. Use --force.")
    if arguments.json and (arguments.who_takes_whom or arguments.how_many or arguments.who_gains):
        raise BadInput("--json is for one battle: leave out the searches and --who-gains.")
    risk, by = _goal_of_a_search(arguments)
    rulings = [word for word in arguments.inputs if _A_RULING.fullmatch(word)]
    lineup = _one_text([word for word in arguments.inputs if word not in rulings])
    scenario = requested(game, lineup, read_inputs([*table_inputs(game), REST], rulings), party)
    kind = arguments.how_many and Known(game, FOE, party).character(arguments.how_many)
    names = {assignment.hero.name for assignment in scenario.lineup} | {
        k.name for k in kinds_in(scenario.lineup)
    }
    for character in party:
        if character.game == game.name and character.name in names:
            tell_of(character)
    answer = BattleAnswer(scenario)
    print(answer.to_json() if arguments.json else answer)
    if arguments.who_gains:
        print(f"\n{answer.who_gains()}")
    if arguments.who_takes_whom:
        print(f"\n{answer.who_takes_whom(by)}")
    if kind:
        print(f"\n{answer.how_many(kind, risk, by)}")
    if out:
        write_whole(out, answer.handout().encode(), replace=arguments.force)


def _goal_of_a_search(arguments: Namespace) -> tuple[float, str]:
    risk = USUAL_RISK if arguments.risk is None else arguments.risk
    if not 0 < risk < 100:
        raise BadInput(f"--risk {shown(risk)} is not allowed: give a percentage between 0 and 100.")
    if arguments.risk and not arguments.how_many:
        raise BadInput(f"--risk {risk:g} is for a search: add --how-many, or leave it out.")
    if arguments.by and not (arguments.how_many or arguments.who_takes_whom):
        raise BadInput(
            f"--by {arguments.by} is for a search: add --who-takes-whom or --how-many, or leave it"
            " out."
        )
    return risk / 100, arguments.by or FALL


def _one_text(words: list[str]) -> str:
    """Each hero may be an argument of his own, or the words may come with no quotes at all."""
    is_a_word_each = all(" " not in word for word in words) and any(w.endswith(":") for w in words)
    return (" " if is_a_word_each else ";").join(words)
