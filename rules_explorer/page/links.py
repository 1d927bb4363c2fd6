"""A setup as the query of a link, and back. A link is built only from names that we know."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl, quote, urlencode

from rules_explorer.battles import written
from rules_explorer.catalog.games import calculator_named, game_of
from rules_explorer.catalog.migrations import all_upgraded, former_input
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.page.controls import in_labels, set_aside
from rules_explorer.page.followed.deeds import position_of
from rules_explorer.page.followed.encounter import Encounter, as_fields, from_fields
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.battle import has_battles
from rules_explorer.page.tabs.catalog import settings_of, views_of
from rules_explorer.page.tabs.tab import MAX_PINS, Pin
from rules_explorer.question.calculator import AnyCalculator, legal_values
from rules_explorer.question.checking import read_as_any
from rules_explorer.question.inputs import Input, Value, as_text
from rules_explorer.words import LONGEST_NAME

FORMAT, FORMATS = "2", ("1", "2")
MAX_LENGTH = 16_000
# A hyphen keeps these apart from any input's name.
_END = "link-end", "1"
"""The last pair of a link, from format 2 on."""
_PACKED, _FIGHT = "link-packed", "link-fight"
_LONGEST_UNPACKED, _MOST_UNPACKED = 600, 200_000
_IN_VIEW = ("calculator", "view")
_CUT_SHORT = "This link is cut short or changed, so it was not opened. Ask for the whole of it."
_MOST_PROBLEMS, _MOST_EVENTS = 10, 2_000

# What servers and chat apps add to an address.
_NOT_OURS = ("token", "_xsrf", "reset", "clone", "theme", "template", "fbclid", "gclid")
_NOT_OURS_PREFIXES = ("voila-", "utm_", "file-browser-")

Pairs = list[tuple[str, str]]


def to_query(setup: Setup) -> str:
    """Short enough for a chat message."""
    pairs = _pairs_of(setup)
    if len(_encoded(pairs)) > _LONGEST_UNPACKED:
        rest = json.dumps([pair for pair in pairs if pair[0] not in _IN_VIEW])
        pairs = [*(pair for pair in pairs if pair[0] in _IN_VIEW), (_PACKED, packed(rest.encode()))]
    return whole(pairs)


def whole(pairs: Pairs) -> str:
    return _encoded([("v", FORMAT), *pairs, _END])


def identity_of(setup: Setup) -> str:
    """What tells one link from another in the browser's store, whatever their format."""
    return _encoded([("v", "1"), *_pairs_of(setup)])


def packed(content: bytes) -> str:
    return urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpacked(text: str, most: int) -> bytes:
    unpacking = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        content = unpacking.decompress(urlsafe_b64decode(text + "=="), most)
        if unpacking.eof:
            return content
    raise BadInput(_CUT_SHORT)


def pairs_of_a_link(query: str) -> Pairs:
    """Unpacked. Raises BadInput for one that is not all there."""
    if len(query) > MAX_LENGTH:
        raise BadInput(f"The link has {len(query):,} characters; the limit is {MAX_LENGTH:,}.")
    pairs = our_pairs(query)
    texts = dict(pairs)
    if texts.get("v") not in ("", FORMAT):
        return pairs
    if _END not in pairs:
        raise BadInput(_CUT_SHORT)
    try:
        more = json.loads(unpacked(texts[_PACKED], _MOST_UNPACKED)) if _PACKED in texts else []
        more = [(str(key), str(text)) for key, text in more]
    except (ValueError, TypeError, RecursionError):
        raise BadInput(_CUT_SHORT) from None
    return [*(pair for pair in pairs if pair != _END and pair[0] != _PACKED), *more]


def _pairs_of(setup: Setup) -> Pairs:
    """A battle's has the lineup and the table, and nothing of any lone fight."""
    if setup.lineup is not None:
        table = setup.game.off_default(vars(setup.scenario.table))
        asked = _pairs_of(Setup(setup.calculator, table, setup.view_name, setup.settings))
        return [*asked, *written.to_pairs(setup.game, setup.lineup)]
    calculator = setup.calculator
    own = {e.name for view in views_of(calculator).values() for e in settings_of(calculator, view)}
    named = {"character": setup.character, "foe": setup.foe, "view": setup.view_name}
    return [
        ("calculator", setup.calculator.name),
        *((key, text) for key, text in named.items() if text),
        *_texts({**{rule.name: True for rule in setup.game.house}, **setup.values}),
        *_texts({name: value for name, value in setup.settings.items() if name in own}),
        *(
            [(_FIGHT, json.dumps(as_fields(setup.encounter), separators=(",", ":")))]
            if setup.encounter
            else []
        ),
        *(("pin", _encoded([("name", pin.name), *_texts(pin.values)])) for pin in setup.pins),
    ]


def rule_query(setup: Setup) -> str:
    """The table's rule alone, on the view that shows who gains from it."""
    return to_query(Setup(setup.calculator, setup.rulings, "house_rule"))


def refuse_names_that_links_use(calculator: AnyCalculator) -> None:
    settings = (e.name for v in views_of(calculator).values() for e in settings_of(calculator, v))
    taken = {"v", "calculator", "character", "foe", "view", "pin", "name", *_NOT_OURS, *settings}
    for each in calculator.inputs:
        if each.name in taken:
            raise BadInput(
                f"{calculator.name}: links use the name {each.name!r}. Rename that input."
            )


def our_pairs(query: str) -> Pairs:
    pairs = parse_qsl(query.removeprefix("?")[: MAX_LENGTH + 1], keep_blank_values=True)
    return [(k, v) for k, v in pairs if k not in _NOT_OURS and not k.startswith(_NOT_OURS_PREFIXES)]


def from_query(query: str, fallback: AnyCalculator) -> tuple[Setup, list[str]]:
    """Whatever of the link can be read, and a message for each part that cannot.

    Raises BadInput for one that is not all there.
    """
    pairs, problems = pairs_of_a_link(query), list[str]()
    texts = {key: text for key, text in pairs if key != "pin"}
    if (version := texts.pop("v", FORMAT)) not in FORMATS:
        problems.append(f"The link has format {shown(version)}, and this release knows {FORMAT}.")
    calculator = fallback
    try:
        calculator = calculator_named(texts.pop("calculator", fallback))
    except BadInput as error:
        problems.append(str(error))
    views, view = views_of(calculator), texts.pop("view", "")
    if view and view not in views:
        problems.append(str(unknown("view", view, views)))
        view = ""
    lineup = None
    if has_battles(calculator) and texts.keys() & written.KEYS:
        texts = {key: text for key, text in texts.items() if key not in written.KEYS}
        try:
            lineup = written.from_pairs(game_of(calculator), pairs)
        except BadInput as error:
            problems.append(f"{in_labels(error, calculator.inputs)} The link's lineup is left out.")
    encounter = _encounter(calculator, texts.pop(_FIGHT), problems) if _FIGHT in texts else None
    character, foe = (texts.pop(key, "")[:LONGEST_NAME] for key in ("character", "foe"))
    settings = [each for v in views.values() for each in settings_of(calculator, v)]
    chosen = {each.name: texts.pop(each.name) for each in settings if each.name in texts}
    for axis in "across", "down":
        if former := former_input(game_of(calculator), chosen.get(axis, "")):
            chosen[axis] = former.successor
    pins = [text for key, text in pairs if key == "pin"]
    if len(pins) > MAX_PINS:
        problems.append(f"The link has {len(pins)} pins, and only {MAX_PINS} are kept.")
    setup = Setup(
        calculator,
        _values(calculator, texts, problems),
        view,
        _read(settings, chosen, problems),
        character,
        foe,
        tuple(_pin(calculator, text, problems) for text in pins[:MAX_PINS]),
        lineup=lineup,
        encounter=encounter,
    )
    return setup, problems[:_MOST_PROBLEMS]


def _encounter(calculator: AnyCalculator, text: str, problems: list[str]) -> Encounter | None:
    """Only one that can be played through."""
    game = game_of(calculator)
    with suppress(
        ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration
    ):
        encounter = from_fields(game, *json.loads(text))
        if len(encounter.events) <= _MOST_EVENTS:
            position_of(game, encounter)
            return encounter
    problems.append("The link's fight cannot be read, and is left out.")
    return None


def _pin(calculator: AnyCalculator, query: str, problems: list[str]) -> Pin:
    texts = dict(our_pairs(query))
    name = texts.pop("name", "Pin")[:LONGEST_NAME]
    return Pin(name, _read_for(calculator, texts, problems))


def _values(
    calculator: AnyCalculator, texts: dict[str, str], problems: list[str]
) -> dict[str, Value]:
    values, dropped = legal_values(calculator, _read_for(calculator, texts, problems))
    problems += [set_aside(error, calculator.inputs) for error in dropped]
    return values


def _read_for(
    calculator: AnyCalculator, texts: Mapping[str, str], problems: list[str]
) -> dict[str, Value]:
    game = game_of(calculator)
    return _read(game.every_declaration, dict(_texts(all_upgraded(game, texts))), problems)


def _read(
    inputs: Sequence[Input], texts: Mapping[str, str], problems: list[str]
) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for name, text in texts.items():
        try:
            values[name] = read_as_any(inputs, name, text)
        except BadInput as error:
            problems.append(f"{in_labels(error, inputs)} That part of the link is left out.")
    return values


def _texts(values: Mapping[str, Value]) -> Iterable[tuple[str, str]]:
    return ((name, as_text(value)) for name, value in values.items())


def _encoded(pairs: Pairs) -> str:
    """A space is %20, since JupyterLab takes a + for itself when it moves to a new workspace."""
    return urlencode(pairs, quote_via=quote)
