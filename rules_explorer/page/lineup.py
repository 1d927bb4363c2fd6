"""The battle's lineup on the page: who is offered, how it is edited, and its controls."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.battles.in_words import lineup_in_words
from rules_explorer.battles.lineup import (
    GUARDS,
    MOST_GROUPS,
    MOST_HEROES,
    MOST_LATER,
    REST,
    Assignment,
    Lineup,
    Member,
    encounters_in,
    fight_of,
    groups_in,
    guard_inputs,
    handed,
    in_the_order,
    inputs_for,
    member_of,
    most_in_a_group,
    party_play_of,
    reordered,
    with_assignments,
    with_encounter,
)
from rules_explorer.battles.moves import in_reach
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.written import telling_apart
from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import examples, examples_for
from rules_explorer.errors import BadInput, unknown
from rules_explorer.page.controls import Control, control_of, in_labels
from rules_explorer.page.html import render
from rules_explorer.page.party import Party
from rules_explorer.page.refusal import as_meant
from rules_explorer.question.calculator import given_for
from rules_explorer.question.checking import find
from rules_explorer.question.fights import FIRST
from rules_explorer.question.inputs import Choice, Side, Value

Present = Mapping[str, tuple[Mapping[str, Value], Mapping[str, Value]]]
"""By name: each hero who differs from his saved sheet, as he is now and as he is saved."""


def own(game: Game, party: Party, role: str) -> list[str]:
    return [c.name for c in party.members.values() if c.game == game.name and c.role == role]


def opening(game: Game, party: Party) -> Lineup:
    """The party's heroes, and as many of its foes dealt out to them. Failing those, examples."""
    example = lineup_in_words(game, party_play_of(game).example, ())
    heroes, foes = (
        [_member(game, party, role, name) for name in own(game, party, role)]
        for role in (HERO, FOE)
    )
    if not (heroes or foes):
        return example
    heroes = heroes[:MOST_HEROES] or [assignment.hero for assignment in example]
    foes = foes or [group for group, _ in zip(cycle(example[0].groups), heroes, strict=False)]
    groups = (foe.in_groups(game)[:MOST_GROUPS] for foe in foes)
    dealt = list(map(Assignment, heroes, groups))
    return *dealt, *map(Assignment, heroes[len(dealt) :])


def following(game: Game, party: Party, lineup: Lineup) -> Lineup:
    """With each sheet as the party has it now. One who has left it keeps his last."""

    def saved(role: str, member: Member) -> Member:
        character = party.find(game, role, member.name)
        if character and not member.is_sent:
            weapon = member.weapon if member.weapon in character.weapons else ""
            with suppress(BadInput):
                now = member_of(role, character, weapon)
                return member._replace(sheet=now.sheet, weapon=weapon, gaps=now.gaps)
        return member

    return _each(saved, lineup)


def as_sent(game: Game, party: Party, lineup: Lineup) -> Lineup:
    """From a link, whose numbers stand. Those that are the party's own go on following it."""

    def marked(role: str, member: Member) -> Member:
        ours = member._replace(is_sent=False)
        ((hero, groups, _, _),) = following(game, party, (Assignment(ours, (ours,)),))
        saved = hero if role == HERO else groups[0]
        is_ours = telling_apart(game, saved.sheet) == telling_apart(game, member.sheet)
        return saved if is_ours else member._replace(is_sent=True)

    return _each(marked, lineup)


def _each(change: Callable[[str, Member], Member], lineup: Lineup) -> Lineup:
    return tuple(
        each._replace(hero=change(HERO, each.hero)).meeting(
            tuple(change(FOE, group) for group in groups) for groups in each.encounters
        )
        for each in lineup
    )


def _member(game: Game, party: Party, role: str, name: str) -> Member:
    if (character := party.find(game, role, name)) is None:
        raise unknown(role, name, party.offered(game, role))
    return member_of(role, character)


class Editor:
    """Each request is a verb and some places, and after any = what was chosen: `give 0 1=2`. One
    about a later encounter's foes begins with its place: `in 1 give 0 1=2`."""

    def __init__(self, scenario: Scenario, party: Party, present: Present) -> None:
        self._scenario, self._party, self._present = scenario, party, present
        self._game, self._lineup = scenario.game, scenario.lineup

    def after(self, request: str) -> Lineup:
        order, _, chosen = request.partition("=")
        verb, *words = order.split()
        edits: dict[str, Callable[..., Lineup]] = {
            "hero": self._add_a_hero,
            "foes": self._add_foes,
            "drop": self._drop,
            "sooner": lambda _, hero: reordered(self._lineup, hero, max(0, hero - 1)),
            "number": self._change_a_number,
            "give": self._give,
            "hold": self._hold,
            "tactic": self._change_a_tactic,
            "bring": self._bring,
            "in": self._in_an_encounter,
            "then": self._add_an_encounter,
            "end": self._drop_an_encounter,
            "rest": self._change_the_rest,
        }
        try:
            return edits[verb](chosen, *(int(w) if w.isdigit() else w for w in words))
        except IndexError:  # a second click was on its way
            raise BadInput("That one is no longer in the lineup.") from None
        except BadInput as error:
            raise BadInput(
                in_labels(error, [REST, *inputs_for(self._game, HERO)]), error.name
            ) from None

    def _in_an_encounter(self, chosen: str, nth: int, *words: object) -> Lineup:
        battle = self._scenario.lined_up(encounters_in(self._lineup)[nth])
        request = f"{' '.join(map(str, words))}={chosen}"
        return with_encounter(self._lineup, nth, Editor(battle, self._party, {}).after(request))

    def _add_an_encounter(self, name: str) -> Lineup:
        """Its foes fall on the first hero whom they can reach."""
        if (nth := len(encounters_in(self._lineup))) > MOST_LATER:
            raise BadInput(f"A day has up to {MOST_LATER + 1} encounters.")
        longer = tuple(each._replace(later=(*each.later, ())) for each in self._lineup)
        first = next(iter(in_reach(self._scenario)), 0)
        editor = Editor(self._scenario.lined_up(longer), self._party, {})
        return editor.after(f"in {nth} foes {first}={name}")

    def _drop_an_encounter(self, _: str, nth: int) -> Lineup:
        kept = (each.encounters[:nth] + each.encounters[nth + 1 :] for each in self._lineup)
        return tuple(map(Assignment.meeting, self._lineup, kept))

    def _change_the_rest(self, text: str) -> Lineup:
        return tuple(each._replace(rest=int(as_meant(REST, text))) for each in self._lineup)

    def _add_a_hero(self, name: str) -> Lineup:
        if len(self._lineup) == MOST_HEROES:
            raise BadInput(f"A battle has up to {MOST_HEROES} heroes. Take one out first.")
        hero = _member(self._game, self._party, HERO, name)
        like = self._lineup[0] if self._lineup else Assignment(hero)
        return *self._lineup, like._replace(hero=hero).meeting(() for _ in like.encounters)

    def _add_foes(self, name: str, hero: int) -> Lineup:
        assignment = self._lineup[hero]
        for group in _member(self._game, self._party, FOE, name).in_groups(self._game):
            assignment = assignment.joined_by(group, most_in_a_group(self._game))
        return self._with(hero, assignment)

    def _drop(self, _: str, hero: int) -> Lineup:
        return in_the_order(self._lineup, [at for at in range(len(self._lineup)) if at != hero])

    def _change_a_number(self, steps: str, hero: int, group: int) -> Lineup:
        assignment, most = self._lineup[hero], most_in_a_group(self._game)
        if assignment.groups[group].number + int(steps) > most:
            raise BadInput(f"A group has up to {most}. Add the same foe again for a second group.")
        return self._with(hero, assignment.without(group, -int(steps)))

    def _give(self, chosen: str, hero: int, group: int) -> Lineup:
        """To another hero, or to the head of his own list."""
        taker, number = map(int, chosen.split())
        groups = self._lineup[hero].groups
        if taker == hero:
            return self._with(hero, self._lineup[hero].attacking_first(group))
        number = min(number, groups[group].number)
        after = handed(self._lineup, hero, group, number, taker, most_in_a_group(self._game))
        self._with(taker, after[taker])
        return after

    def _hold(self, weapon: str, hero: int) -> Lineup:
        assignment = self._lineup[hero]
        return self._with(hero, assignment._replace(hero=assignment.hero._replace(weapon=weapon)))

    def _change_a_tactic(self, text: str, hero: int, name: str) -> Lineup:
        declared = find(inputs_for(self._game, HERO), name, text)
        return self._changed(hero, {name: as_meant(declared, text)})

    def _bring(self, _: str, hero: int) -> Lineup:
        return self._changed(hero, self._not_brought(self._lineup[hero].hero))

    def _changed(self, hero: int, changes: Mapping[str, Value]) -> Lineup:
        assignment = self._lineup[hero]
        changed = assignment.hero.with_tactics(self._game, changes)
        given_for(fight_of(self._game), changed.values(self._game))
        return self._with(hero, assignment._replace(hero=changed))

    def _not_brought(self, hero: Member) -> dict[str, Value]:
        """His state and his unsaved edits on the other pages, where this battle lacks them."""
        if hero.is_sent or hero.name not in self._present:
            return {}
        now, saved = self._present[hero.name]
        here = {**vars(hero.sheet), **vars(hero.changes)}
        return {
            each.name: value
            for each in inputs_for(self._game, HERO)
            if each.side is Side.YOU
            and (value := now.get(each.name, each.default)) != saved.get(each.name, each.default)
            and value != here.get(each.name, each.default)
        }

    def _with(self, hero: int, assignment: Assignment) -> Lineup:
        if len(assignment.groups) > MOST_GROUPS:
            raise BadInput(f"A hero has up to {MOST_GROUPS} groups of foes.")
        return with_assignments(self._lineup, {hero: assignment})

    def html(self) -> Markup:
        game, party, names = (
            self._game,
            self._party,
            [assignment.hero.name for assignment in self._lineup],
        )
        foes = [group.name for group in groups_in(self._lineup)]
        return render(
            "battle/lineup",
            cards=[self._card(place) for place in range(len(names))],
            later=encounters_in(self._lineup)[1:],
            may_go_on=bool(names) and len(self._lineup[0].later) < MOST_LATER,
            rest=control_of(REST, self._lineup[0].rest if names else 0),
            nouns=game.nouns,
            heroes=self._offered(HERO) if len(names) < MOST_HEROES else None,
            foes=self._offered(FOE),
            first=control_of(fight_of(game).input(FIRST), self._scenario.table[FIRST]),
            absent=[name for name in own(game, party, HERO) if name not in names + foes],
        )

    def _offered(self, role: str) -> dict[str, list[str]]:
        ours = self._party.offered(self._game, role)
        others = examples_for(self._game, role) if role == FOE else examples(self._game, role)
        return {"Your party": ours, "Examples": [name for name in others if name not in ours]}

    def _card(self, place: int) -> "Card":
        game, hero = self._game, self._lineup[place].hero
        character = None if hero.is_sent else self._party.find(game, HERO, hero.name)
        values, inputs = hero.values(game), {each.name: each for each in inputs_for(game, HERO)}
        friends = {str(at + 1): n for at, n in enumerate(self._scenario.names) if at != place}
        if GUARDS.name in inputs:  # on a page his friend goes by name
            inputs[GUARDS.name] = Choice(GUARDS.name, GUARDS.label, "0", {"0": "Nobody", **friends})
            values[GUARDS.name] = str(hero.guards)
        guarding = [each.name for each in guard_inputs(game) if each.side is Side.YOU and friends]
        names = *party_play_of(game).tactics, *guarding[: None if hero.guards else 1]
        tactics = [
            control_of(inputs[name], values.get(name, inputs[name].default))
            for name in dict.fromkeys((*names, *(n for n in vars(hero.changes) if n in inputs)))
        ]
        missing = [
            f"{inputs[n].label}: {inputs[n].show(v)}" for n, v in self._not_brought(hero).items()
        ]
        weapons = list(character.weapons) if character else []
        return Card(self._lineup[place], weapons, tactics, missing)


class Card(NamedTuple):
    assignment: Assignment
    weapons: list[str]
    tactics: list[Control]
    not_brought: list[str]
