"""To the phones: a link and a QR code for each hero of a battle, which open his own fight."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from rules_explorer.battles.lineup import fight_of, foes_in_words
from rules_explorer.battles.scenario import Scenario
from rules_explorer.page.followed.from_a_battle import fight_for
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import FOLLOWING, Panel, Pressed
from rules_explorer.question.inputs import Value

if TYPE_CHECKING:
    from rules_explorer.page.tabs.battle import BattleScene

_LONGEST_ADDRESS = 300


@dataclass(frozen=True, eq=False)
class _Address(Pressed):
    @property
    def allowed(self) -> str:
        return "a web address that begins with http:// or https://"

    def check(self, value: object) -> Value:
        text = str(value).strip()
        is_one = text.startswith(("http://", "https://")) and len(text) <= _LONGEST_ADDRESS
        if text and not (is_one and text.isprintable() and " " not in text and "[" not in text[9:]):
            raise self.refusal(value)
        return text.removesuffix("?")


ADDRESS = _Address("address", "The players' address", "")


class Invitation(NamedTuple):
    hero: str
    foes: str
    link: str
    code: Markup


def draw(scene: "BattleScene") -> Panel:
    scenario, address = scene.odds.scenario, str(scene.settings.address)
    heroes = range(len(scenario.lineup)) if address and scene.in_full else ()
    notes = render(
        "battle/phones",
        address=address,
        invitations=[_invitation(scenario, place, address) for place in heroes],
        is_local=bool(address) and _is_this_machine(address),
        is_a_day=scenario.is_a_day,
    )
    return Panel(None, notes)


def _invitation(scenario: Scenario, place: int, address: str) -> Invitation:
    # A set-up lists the views, and so this one.
    from rules_explorer.page.links import to_query
    from rules_explorer.page.setup import Setup

    (values, encounter), name = fight_for(scenario, place), scenario.names[place]
    setup = Setup(fight_of(scenario.game), values, FOLLOWING, character=name, encounter=encounter)
    link, foes = _with_query(address, to_query(setup)), scenario.lineup[place].groups
    return Invitation(name, foes_in_words(scenario.game, foes), link, _code_for(link))


def _with_query(address: str, query: str) -> str:
    """Binder's address has the page's own within it."""
    if urlsplit(address).query.startswith("urlpath="):
        return address + quote(query, safe="")
    return f"{address.partition('#')[0].partition('?')[0]}?{query}"


def _code_for(link: str) -> Markup:
    import segno  # the site has no battles, and does not carry it

    try:
        code = segno.make(link, error="l", micro=False)
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, light="#fff", dark="#000"))


def _is_this_machine(address: str) -> bool:
    try:
        host = urlsplit(address).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
