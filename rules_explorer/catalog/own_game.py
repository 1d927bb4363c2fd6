"""A user's own game, from a sheet, a condition and two turns. It gets all that ours have."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass, replace
from functools import partial, wraps
from inspect import unwrap
from itertools import cycle
from typing import Any, NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.errors import BadInput, RuleError, shown, unknown
from rules_explorer.fight.model import Fight
from rules_explorer.fight.pools import AnyFighter, Counter, Fighter, pool_of
from rules_explorer.fight.turns import FIRST_FOE, YOU, Play
from rules_explorer.lazy import lazy
from rules_explorer.question import records
from rules_explorer.question.calculator import Option
from rules_explorer.question.checking import check_all, find
from rules_explorer.question.fights import Contender, FightCalculator, PartyPlay, Trial
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.house import House, in_force
from rules_explorer.question.inputs import Input, Layer, Number, Side
from rules_explorer.question.line import Line
from rules_explorer.question.maps import best_play_map
from rules_explorer.question.marks import marks_of
from rules_explorer.question.naming import Presets, opponents
from rules_explorer.question.odds import Odds
from rules_explorer.question.outfit import Outfit
from rules_explorer.question.own_combat import Blueprint, GamesCombat, replaceable
from rules_explorer.question.own_turns import Design
from rules_explorer.question.plans import choices_offered, rule_of_thumb
from rules_explorer.question.presentation import Pictures, Verdict, Voice
from rules_explorer.question.records import (
    Form,
    Role,
    choice,
    declared,
    fewer,
    inputs_by_field,
    inputs_of,
    number,
    read,
    record,
    yours,
)
from rules_explorer.question.verdict import said
from rules_explorer.rolls.tree import Effect
from rules_explorer.rolls.vetting import require_names
from rules_explorer.words import how_often, percent, sentence_start, spaced

_MOST_FOES, _MOST_IN_THE_EXAMPLE = 8, 3
_HELPING = "A helper takes his usual turn against the nearest foe of the hero whom he helps."


class Unmarked(NamedTuple):
    """The condition of a game that has none."""


@record(Side.TABLE)
class NoDials:
    pass


def game(
    name: str,
    title: str,
    *,
    sheet: type,
    points: str,
    your_turn: Callable[..., Any],
    foes_turn: Callable[..., Any],
    condition: Any = Unmarked,
    table: type = NoDials,
    uses: Sequence[str] = (),
    steps: str = "",
    heroes: Presets | None = None,
    foes: Presets | None = None,
    credits: str = "",
    outfit: Outfit = Outfit(),  # noqa: B008
) -> Game:
    """A game with the one question `<name>.fight`. Put it in force with `adopt`, or `--rules`.

    `points`, `uses` and `steps` name fields of the sheet. See docs/writing-a-game.md.

    >>> from rules_explorer import calculate
    >>> from rules_explorer.rules import adopt, amount, like
    >>> @record(Side.YOU)
    ... class Boxer:
    ...     wind: int = number("Wind", 1, 1, 9, foe=like())
    >>> def jab(by, on, table):
    ...     return amount("Jab", "1d2-1", on.loses)
    >>> adopt(game("boxing", "Boxing", sheet=Boxer, points="wind", your_turn=jab, foes_turn=jab))
    >>> calculate("boxing.fight").figures["best"]["win"]
    Fraction(2, 3)
    >>> adopt()
    """
    arguments = dict(locals())
    _check(name, sheet, condition, table, points, uses, steps, (your_turn, foes_turn))
    design = Design(
        _replaceable_as("your_turn", your_turn),
        _replaceable_as("foes_turn", foes_turn),
        tuple(uses),
    )
    setting = _Setting(
        Blueprint(design, sheet, points, condition(), marks_of(condition)), table, steps
    )
    heroes = setting.examples("hero", heroes or {"Example hero": {}})
    foes = setting.examples("foe", foes or {"Example foe": {}})
    calculator = setting.calculator(f"{name}.fight", heroes, foes)
    _check_outfit(outfit, inputs_by_field(sheet, "hero"))
    return Game(
        name,
        title,
        credits,
        {calculator.name: calculator},
        heroes,
        foes,
        handout=lambda own_foes: {calculator.name: own_foes or foes},
        replaceable=("your_turn", "foes_turn", *_replaceable_beside(your_turn, foes_turn)),
        outfit=outfit,
        afresh=partial(game, **arguments),
    )


def _replaceable_as(name: str, turn: Callable[..., Any]) -> Callable[..., Any]:
    def run(you: Any, foe: Any, table: Any) -> Any:
        return turn(foe, you, table) if name == "foes_turn" else turn(you, foe, table)

    run.__name__ = name
    ruled = replaceable(run)

    @wraps(turn)
    def in_its_order(by: Any, on: Any, table: Any) -> Any:
        return ruled(on, by, table) if name == "foes_turn" else ruled(by, on, table)

    return in_its_order


def _replaceable_beside(*turns: Any) -> Iterator[str]:
    """Those of the file or the notebook that the turns are in."""
    names = {
        n: each for turn in turns for n, each in getattr(unwrap(turn), "__globals__", {}).items()
    }
    found = (
        each.__name__ for each in names.values() if getattr(each, "is_replaceable", None) is True
    )
    return iter(dict.fromkeys(name for name in found if name not in ("your_turn", "foes_turn")))


class _Setting:
    """A game's fight, as a question."""

    def __init__(self, blueprint: Blueprint, table: type, steps: str) -> None:
        self._blueprint, self._steps = blueprint, steps
        sheet, points = blueprint.sheet, blueprint.points
        self._inputs = {role: inputs_by_field(sheet, role) for role in _ROLES}
        self._points, self._lost = self._inputs["hero"][points], f"{points}_lost"
        self._uses = [self._inputs["hero"][use] for use in blueprint.design.uses]
        self._lasting = [e for e in blueprint.marks if e.mark.lasts and not e.is_foes]
        self._combat = _a_record(
            GamesCombat,
            {"table": (table, None), "house": (House, in_force())},
            blueprint=blueprint,
            design=blueprint.design,
            condition=type(blueprint.fresh),
            points=self._points.label,
            counters=tuple(each.name for each in self._uses),
        )

    def examples(self, role: Role, given: Presets) -> Presets:
        """They may go by the sheet's own names, on either side."""
        inputs, examples = self._inputs[role], {}
        known = {**{each.name: each for each in self._form}, **inputs}
        for name, values in given.items():
            try:
                found = {
                    n: known.get(n) or find(list(known.values()), n, v) for n, v in values.items()
                }
                examples[name] = {found[n].name: found[n].check(v) for n, v in values.items()}
            except BadInput as error:
                raise RuleError(f"The example {shown(name)}: {error}") from None
            if wrong := [e.name for e in found.values() if (e.side is Side.FOE) != (role == "foe")]:
                raise RuleError(f"The example {shown(name)}: a {role} has no {wrong[0]}.")
        return examples

    def calculator(self, name: str, heroes: Presets, foes: Presets) -> FightCalculator[Any]:
        form, label = self._form, self._points.label
        usual = self._played(Play(), read(form.kind, check_all(form, {})))
        questions = choices_offered(usual, with_any_uses=True).values()
        tricks = [a for actions in questions for a in actions if all(a != q[0] for q in questions)]
        plays = {"best": ("Best play", Play()), "plain": ("No tricks", Play(plainly=True))}
        hero, foe = (list(self._inputs[role].values()) for role in _ROLES)
        foes_points = self._inputs["foe"][self._blueprint.points]
        main = [self._points, *hero[:4], *self._uses, foes_points, *foe[:3]]
        pairs = zip(list(heroes)[:_MOST_IN_THE_EXAMPLE], cycle(foes), strict=False)
        as_written = Contender("As written", "best")
        return FightCalculator[Any](
            name,
            "Will I win the whole fight, and how?",
            inputs=form,
            main_inputs=list(dict.fromkeys((COUNT, *(each.name for each in main)))),
            options=[
                Option(n, told, partial(self._played, play)) for n, (told, play) in plays.items()
            ],
            figures=(Chance("win", "Win"),),
            course=(Plain("rounds", "Mean rounds", better=None), Mean("left", f"{label} left")),
            aims=(Aim("win", "win", ("win",)),),
            voice=Voice(self._tell, featured=lambda _: "best"),
            pictures=Pictures(
                (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)),
                across=self._points.name,
                down=foes_points.name,
                caption="With no tricks, you take the first action that spends nothing.",
            ),
            advisor=best_play_map(partial(self._played, Play()), self._combat, "foes_down"),
            party_play=PartyPlay(
                self._combat,
                ours=lambda _: "best",
                wounded=f"at half {label} or less",
                example="; ".join(f"{hero}: {foe}" for hero, foe in pairs),
                tactics=(self._lost, *self._combat.counters),
                helping=_HELPING,
                take_an_article=(),
                before_it=(COUNT, *self._combat.counters),
            ),
            trial=Trial(
                as_written,
                as_written,
                crowd=COUNT,
                choices={usual.rules.named(each): (each,) for each in tricks},
            ),
        )

    @lazy
    def _form(self) -> Form[Any]:
        sheet, points = self._blueprint.sheet, self._points
        assert isinstance(points, Number)
        state: dict[str, Any] = {"side": Side.YOU, "layer": Layer.STATE, "fold": "How you are now"}
        lost = fewer(f"{points.label} lost", points.high - 1, than=points.name, harm=1, **state)
        fields_of_it = {
            "you": (sheet, yours(sheet)),
            self._lost: (int, lost),
            **{f"has_{e.field}": (object, _as_a_field(e.input, state)) for e in self._lasting},
            "count": (int, number("Foes", 1, 1, _MOST_FOES, name=COUNT, side=Side.FOE, swept_to=4)),
            "foe": (sheet, records.foes(sheet)),
            "combat": (self._combat, None),
            "first": (str, choice("First to strike", "hero", {"hero": "You", "foes": "Foes"})),
        }
        kind = _a_record(object, fields_of_it)
        return Form(kind, list(map(self._completed, inputs_of(kind))))

    def _completed(self, declared: Input) -> Input:
        """Every fact of a sheet has a line, so that a gap in a file is named."""
        if declared in self._uses:
            return replace(declared, layer=Layer.STATE, line=declared.line or Line(declared.label))
        is_on_the_sheet = declared.layer is Layer.SHEET and declared.side in (Side.YOU, Side.FOE)
        if not is_on_the_sheet:
            return declared
        line = declared.line or (None if declared.of else Line(declared.label))
        fold = declared.fold or ("Your sheet" if declared.side is Side.YOU else "Its sheet")
        return replace(declared, line=line, fold=fold)

    def _played(self, play: Play, facts: Any) -> Fight:
        blueprint = self._blueprint

        def fighter(sheet: Any, role: Role, condition: Any) -> AnyFighter:
            steps = getattr(sheet, self._steps) if self._steps in self._inputs[role] else 1
            return Fighter(sheet, condition, getattr(sheet, blueprint.points), steps=steps)

        lasting = {each.field: getattr(facts, f"has_{each.field}") for each in self._lasting}
        you = fighter(facts.you, "hero", blueprint.fresh._replace(**lasting))
        uses = zip(blueprint.design.uses, self._uses, strict=True)
        fight = Fight(
            facts.combat,
            you,
            pool_of(fighter(facts.foe, "foe", blueprint.fresh), facts.count),
            counters=tuple(Counter(Effect(n), getattr(facts.you, n), e.label) for n, e in uses),
            play=play,
            first=YOU if facts.first == "hero" else FIRST_FOE,
        )
        return fight.joined(you=you.points - getattr(facts, self._lost))

    def _tell(self, facts: Any, odds: Odds, _: Aim) -> Verdict:
        best, plain = (odds.figures[name]["win"] for name in ("best", "plain"))
        points = f"of {getattr(facts.foe, self._blueprint.points)} {self._points.label}"
        foes = opponents(odds, {}, {}, count=COUNT, unknown=points)
        told = said(
            f"against {foes}, {'with best play ' * (plain < best)}{how_often('you', 'win', best)}",
            f"with no tricks it is {percent(plain)}" * (plain < best),
        )
        return told._replace(
            rule_of_thumb=rule_of_thumb(self._played(Play(), facts)) if best else ""
        )


_ROLES: tuple[Role, Role] = "hero", "foe"


def _a_record(base: type, fields_of_it: Mapping[str, tuple[Any, Any]], **constants: Any) -> Any:
    """Each field has its type, and its declaration or None."""
    body = {name: made for name, (_, made) in fields_of_it.items() if made is not None}
    kinds = {name: kind for name, (kind, _) in fields_of_it.items()}
    return record()(type("OwnGame", (base,), {**constants, **body, "__annotations__": kinds}))


def _as_a_field(mark: Input, more: Mapping[str, Any]) -> Any:
    own = {n: getattr(mark, n) for n in ("name", "low", "high", "choices") if hasattr(mark, n)}
    return declared(type(mark), mark.label, mark.default, **own, **more)


def _check(
    name: str,
    sheet: Any,
    condition: Any,
    table: Any,
    points: str,
    uses: Sequence[str],
    steps: str,
    turns: Sequence[object],
) -> None:
    if not (isinstance(name, str) and name.isidentifier() and name.isascii()):
        raise RuleError(f"A game's name is one word, like my_game, not {shown(name)}.")
    for argument, kind, side in ("sheet", sheet, "YOU"), ("table", table, "TABLE"):
        if not (isinstance(kind, type) and is_dataclass(kind)):
            raise RuleError(f"{argument}= must be a class with @record(Side.{side}) above it.")
    if stray := [each.name for each in inputs_of(table) if each.side is not Side.TABLE]:
        raise RuleError(f"{stray[0]} is the table's, so its class needs @record(Side.TABLE).")
    if not all(map(callable, turns)):
        raise RuleError("your_turn and foes_turn must be functions, as your_turn=my_turn.")
    require_names(uses=uses)
    hero, foe = (inputs_by_field(sheet, role) for role in _ROLES)
    if stray := [n for n, each in hero.items() if each.side is not Side.YOU]:
        raise RuleError(f"{stray[0]} is on the sheet, so its class needs @record(Side.YOU).")
    both = {n: each for n, each in hero.items() if n in foe}
    _require_a_count("points", points, both, 1, "that has foe=like()")
    _require_a_count("points", points, {n: foe[n] for n in both}, 1, "for the foe too")
    for use in uses:
        _require_a_count("uses", use, hero, 0, "of the hero's")
    if steps:
        _require_a_count("steps", steps, {**hero, **foe}, 1, "of the sheet")
    if not hasattr(condition, "_field_defaults"):
        raise RuleError("condition= must be a NamedTuple class.")
    for each in condition._fields:
        if each in hero or each in foe:
            raise RuleError(f"The name {each!r} is on the sheet and in the condition. Rename one.")
        has_a_default = each in condition._field_defaults
        if not has_a_default or each not in (mark.field for mark in marks_of(condition)):
            raise RuleError(
                f"The condition's {each} needs a mark and a default, as in"
                f' {each}: Annotated[bool, Mark("{sentence_start(spaced(each))}")] = False.'
            )


def _check_outfit(outfit: Outfit, sheet: Mapping[str, Input]) -> None:
    inputs, slots = list(sheet.values()), {slot.name for slot in outfit.slots}
    try:
        for name in filter(None, outfit.names):
            find(inputs, name, "")
        for slot in outfit.slots:
            if len({frozenset(each.sets) for each in slot.gear}) != 1:
                raise BadInput(f"all the gear of {shown(slot.name)} must set the same inputs.")
            for each in slot.gear:
                check_all(inputs, each.sets)
                if each.takes_up and each.takes_up not in slots:
                    raise unknown("slot", each.takes_up, slots)
    except BadInput as error:
        raise RuleError(f"outfit: {error}") from None


def _require_a_count(
    argument: str, name: object, inputs: Mapping[str, Input], least: int, which: str
) -> None:
    whole = [
        n for n, e in inputs.items() if isinstance(e, Number) and e.step == 1 and e.low >= least
    ]
    if name not in whole:
        raise RuleError(
            f"{argument}={shown(name)} is not allowed: name a number {which}, which goes from"
            f" {least} or more in whole steps. There are: {', '.join(whole) or 'none'}."
        )
