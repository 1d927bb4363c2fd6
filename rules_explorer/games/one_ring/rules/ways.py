"""The ways to take a hit: the book's knockback, and the two versions of the house rule."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rules_explorer.games.one_ring.dials import AbsorbDials, HitDials, KnockbackDials
from rules_explorer.games.one_ring.rules.hit import (
    ARMOR_BREAKS, LOSE_A_TURN, OFF_BALANCE, RISKS_A_TURN, Hit, Price, any_test, athletics_test,
    under,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.protection import PROTECTION_NOTE, protection_test
from rules_explorer.games.one_ring.rules.version_10 import (
    ABSORB_NOTES, KNOCKBACK_NOTES, absorb, absorb_price, knockback, knockback_price,
)  # fmt: skip
from rules_explorer.rules import (
    ADDED_OPTIONS, HALVED, NOTHING, TWELFTHS_SAVED, Added, Cases, Forbidden, House, Node, Note,
    Origin, Score, saves,
)  # fmt: skip
from rules_explorer.rules.rolls import HOPE_SPENT, FeatReading
from rules_explorer.rules.words import mid_sentence


def stand(hit: Hit) -> Node:
    return NOTHING


BOOK_NOTE = Note(
    Origin.BASE,
    "The book's knockback",
    "Halve the loss, rounding up, with no roll, and lose your next turn.",
    under("book"),
)


def book(hit: Hit) -> Node:
    return saves("half") + OFF_BALANCE


VERSION_09_NOTE = Note(
    Origin.TEXT,
    "Knockback, v0.9",
    "Roll Athletics or Protection against the Injury. A success halves the loss, rounding up."
    " Succeed or fail, you are off balance, unless the success has a T.",
    under("v09"),
)


def version_09(test: Cases[FeatReading]) -> Node:
    return (
        test.case("great success", lambda roll: roll.great, saves("half"))
        .case("success", lambda roll: roll.met, saves("half") + OFF_BALANCE)
        .otherwise("failure", OFF_BALANCE)
    )


def athletics_v09(hit: Hit) -> Node:
    return version_09(athletics_test(hit, Score("Injury", hit.threat.injury)))


def protection_v09(hit: Hit) -> Node:
    return version_09(protection_test(hit.protection))


def version_09_price(_: HitDials) -> Price:
    told = "Without a great success you lose your next turn, and cannot change stance."
    return Price(told, RISKS_A_TURN)


@dataclass(frozen=True, eq=False)
class Way:
    """A way to take a hit."""

    name: str
    label: str
    order: str
    rule: Callable[[Hit], Node]
    rule_set: str = ""
    price: Callable[[HitDials], Price] = lambda _: Price()
    share: Callable[[HitDials], str] = lambda _: "half"
    dials: type | None = None
    """The kind that its rule reads."""

    def attempt(self, hit: Hit) -> Node:
        return _attempt(self, self.its_own(hit))

    def price_under(self, dials: HitDials) -> Price:
        """What a house rule makes it cost is only in the figures."""
        return Price() if dials.house.changes(self.name) else self.price(dials)

    def its_own(self, hit: Hit) -> Hit:
        """Fights that differ only in another way's dials then share this way's trees."""
        return _keeping(hit, self.dials)


_WAYS = (
    Way("stand", "Stand", "stand and take it", stand),
    Way("book", "Book knockback", "take the knockback", book, "book", lambda _: LOSE_A_TURN),
    Way(
        "athletics_v09",
        "Athletics (v0.9)",
        "roll Athletics",
        athletics_v09,
        "v09",
        version_09_price,
    ),
    Way(
        "protection_v09",
        "Protection (v0.9)",
        "roll Protection",
        protection_v09,
        "v09",
        version_09_price,
    ),
    Way(
        "knockback",
        "Knockback",
        "roll for knockback",
        knockback,
        "v10",
        knockback_price,
        share=lambda dials: dials.knockback_saves,
        dials=KnockbackDials,
    ),
    Way(
        "absorb",
        "Absorb",
        "absorb it",
        absorb,
        "v10",
        absorb_price,
        share=lambda dials: dials.absorb_saves,
        dials=AbsorbDials,
    ),
)
WAYS = {way.name: way for way in _WAYS}


def every_way(house: House) -> dict[str, Way]:
    return WAYS | {option.name: added_way(option) for option in house.options}


def ways_of(rule_set: str, house: House = House()) -> list[Way]:  # noqa: B008
    return [way for way in every_way(house).values() if way.rule_set in ("", rule_set)]


def played_under(rule_set: str, *attacks: str) -> tuple[str, ...]:
    """Of the rules that a house rule can change."""
    return (*attacks, "knockback", "absorb", ADDED_OPTIONS) if rule_set == "v10" else attacks


@lru_cache(maxsize=64)
def added_way(option: Added) -> Way:
    def is_off(_: Hit) -> Node:
        raise Forbidden("That house rule is switched off.")

    return Way(option.name, option.label, mid_sentence(option.label), is_off, "v10", dials=HitDials)


_EFFECTS = HALVED, TWELFTHS_SAVED, OFF_BALANCE, ARMOR_BREAKS, HOPE_SPENT


@lru_cache(maxsize=1024)
def _attempt(way: Way, hit: Hit) -> Node:
    def more(hit: Hit) -> dict[str, object]:
        return {"roll": partial(any_test, hit.now)}

    return hit.dials.house.tree(way.name, hit, way.rule, _EFFECTS, more)


@lru_cache(maxsize=1024)
def _keeping(hit: Hit, dials: type | None) -> Hit:
    return replace(hit, dials=hit.dials.keeping(dials))


NOTES = (
    BOOK_NOTE,
    PROTECTION_NOTE,
    VERSION_09_NOTE,
    *KNOCKBACK_NOTES,
    *ABSORB_NOTES,
    Note(
        Origin.TEXT,
        "Off balance",
        "You spend the next round recovering, and cannot change stance. Foes attack you as usual.",
    ),
    Note(
        Origin.RULING,
        "One try",
        "You stand and take a hit in full, or try one way to lessen it, with no second try.",
    ),
)
