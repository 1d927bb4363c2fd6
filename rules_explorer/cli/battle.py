"""`battle`."""

import re
from argparse import Namespace

from rules_explorer.battle_answer import BattleAnswer
from rules_explorer.battles.in_words import Known
from rules_explorer.battles.lineup import REST, kinds_in
from rules_explorer.battles.request import game_named, requested
from rules_explorer.battles.scenario import table_inputs
from rules_explorer.characters.character import FOE
from rules_explorer.characters.files import characters_of_files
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
    if not 0 < arguments.risk < 100:
        raise BadInput(
            f"--risk {shown(arguments.risk)} is not allowed: give a percentage between 0 and 100."
        )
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
        print(f"\n{answer.who_takes_whom(arguments.by)}")
    if kind:
        print(f"\n{answer.how_many(kind, arguments.risk / 100, arguments.by)}")
    if out:
        write_whole(out, answer.handout().encode(), replace=arguments.force)


def _one_text(words: list[str]) -> str:
    """Each hero may be an argument of his own, or the words may come with no quotes at all."""
    is_a_word_each = all(" " not in word for word in words) and any(w.endswith(":") for w in words)
    return (" " if is_a_word_each else ";").join(words)
