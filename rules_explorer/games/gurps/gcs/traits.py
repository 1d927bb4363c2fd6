"""Traits that a sheet marks only by a name or a remark, and puts in none of its numbers."""

import re
from collections.abc import Iterable, Iterator

from rules_explorer.games.gurps.gcs.belongings import Belonging, levels_of
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.rules.words import listed

_BARE_HANDS = re.compile(r"enhanced parry\W+(bare.?hand|unarmed)", re.IGNORECASE)
_HIGH_PAIN_THRESHOLD = re.compile(r"high pain threshold\b", re.IGNORECASE)
_FIGHTING_TRAIT = re.compile(
    # Taking a blow
    r"(low pain threshold|hard to (kill|subdue)|easy to kill|(very )?(un)?fit|unkillable"
    r"|injury tolerance|damage reduction|unliving|homogene?ous|diffuse|no (blood|brain|vitals)"
    r"|supernatural durability|regeneration|fragile|brittle|unnatural|vulnerability|hemophilia"
    r"|insubstantiality|machine|perfect balance|catfall"
    # Rolling again, and acting first or more often
    r"|(\w+ )?luck|unluckiness|daredevil|higher purpose|danger sense|extra attack"
    r"|altered time rate|enhanced time sense|combat (reflexes|paralysis)|berserk"
    # Attacking and defending
    r"|enhanced (dodge|parry|block|defenses?)|weapon master|trained by a master|ambidexterity"
    r"|extra arms?|(peripheral|360°?|restricted|tunnel) vision|blindness|bad sight|invisibility"
    r"|one (arm|hand|eye)|lame|flight)\b",
    re.IGNORECASE,
)
_KIND_OF_DR = re.compile(
    r"\b(hardened|ablative|directional|absorption|reflection)\b", re.IGNORECASE
)
_FIGHTING_SITUATION = re.compile(
    r"\b(dodg|parr[yi]|block|defen[cs]|combat|melee|knock|stun|(un)?conscious|death)", re.IGNORECASE
)


def bare_handed_parries(owned: Iterable[Belonging]) -> Iterator[tuple[Belonging, int]]:
    """Each Enhanced Parry (Bare hands) with its bonus, unless the sheet adds it to every Parry."""
    for trait in _traits(owned):
        notes = trait.filled_in(trait.entry.text("local_notes") or trait.entry.text("notes"))
        if _BARE_HANDS.match(f"{trait.name} {notes}") and not trait.bonuses()["parry"]:
            amounts = [amount for _, amount in trait.features("conditional_modifier")]
            yield trait, max(amounts, default=int(levels_of(trait.entry)) or 1)


def read_pain_threshold(owned: Iterable[Belonging], found: Findings) -> None:
    traits = [each for each in _traits(owned) if _HIGH_PAIN_THRESHOLD.match(each.name)]
    found.inputs["high_pain_threshold"] = bool(traits)
    found.read += [f"{each.name}: no shock, and harder to knock down." for each in traits]
    found.used += traits


def name_unused_traits(owned: Iterable[Belonging], found: Findings) -> None:
    used, names = set(found.used), []
    for trait in (each for each in _traits(owned) if each not in used):
        situations = (each.text("situation") for each, _ in trait.features("conditional_modifier"))
        if _FIGHTING_TRAIT.match(trait.name) or any(map(_FIGHTING_SITUATION.search, situations)):
            names.append(trait.name)
        elif any(trait.features("dr_bonus")):  # its DR is used, as ordinary DR
            kinds = (trait.filled_in(each.text("name")) for each in trait.modifiers)
            names += [f"{trait.name} ({kind})" for kind in kinds if _KIND_OF_DR.search(kind)]
    if names:
        found.ignored.append(
            f"{listed(dict.fromkeys(names))}: no effect here beyond the sheet's own numbers."
        )


def _traits(owned: Iterable[Belonging]) -> list[Belonging]:
    return [each for each in owned if each.is_trait and each.in_use]
