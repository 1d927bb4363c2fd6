"""The default One Ring fight in the PRISM language, for the model checker Storm.

It takes its chances from counting every throw, and shares no code with the package. Storm is under
the GPL, so it belongs in the tests alone.
"""

import tempfile
from itertools import product
from pathlib import Path

from tests.peers.plain_fight import OWES_A_TURN, PLAYS, RECOVERING, STEADY, blows, fails, takings

YOURS, THEIRS, HIT, OVER = range(4)


def _command(guard, updates):
    told = [f"{p.numerator}/{p.denominator} : {update}" for p, update in updates if p]
    return f"[] {guard} -> {' + '.join(told)};"


def _your_attacks():
    onward = f"(turn'={THEIRS}) & (balance'={STEADY})"
    recovers = f"(turn'={THEIRS}) & (balance'={RECOVERING}) & (attacks'=foes)"
    yield f"[] turn={YOURS} & balance={OWES_A_TURN} -> {recovers};"
    for weary in False, True:
        landed = blows(15, weary, 5)
        updates = [(1 - sum(landed.values()), f"{onward} & (attacks'=foes)")]
        for (loss, pierces), p in landed.items():
            wounds = fails(2, 16, False) * pierces
            for chance, dealt in (p * wounds, 16), (p * (1 - wounds), loss):
                left = f"(foe>{dealt} ? foes : foes-1)"
                foe = f"(foe'=(foe>{dealt} ? foe-{dealt} : 16))"
                updates.append((chance, f"{onward} & {foe} & (foes'={left}) & (attacks'={left})"))
        tired = "<=" if weary else ">"
        yield _command(f"turn={YOURS} & balance!={OWES_A_TURN} & endurance{tired}16", updates)


def _their_attacks():
    landed = blows(14, False, 4)
    updates = [(1 - sum(landed.values()), "(attacks'=attacks-1)")]
    for (loss, pierces), p in landed.items():
        seen = f"(blow'={loss}) & (pierces'={int(pierces)})"
        updates.append((p, f"(turn'={HIT}) & (attacks'=attacks-1) & {seen}"))
    yield _command(f"turn={THEIRS} & foes>0 & endurance>0 & attacks>0", updates)
    yield f"[] turn={THEIRS} & foes>0 & endurance>0 & attacks=0 -> (turn'={YOURS});"
    yield f"[] turn={THEIRS} & (foes=0 | endurance=0) -> (turn'={OVER});"
    yield f"[] turn={OVER} -> true;"


def _takings(ways):
    for way, weary, damaged, recovering, pierces in product(ways, *[(0, 1)] * 4):
        if way == "absorb" and damaged:
            continue
        updates = []
        for (halved, off, breaks), p in takings(way, weary, damaged, recovering, 2).items():
            left = f"max(0, endurance-{'ceil(blow/2)' if halved else 'blow'})"
            after = f"(turn'={THEIRS}) & (blow'=0) & (pierces'=0) & (damaged'={damaged | breaks})"
            after += f" & (balance'={OWES_A_TURN})" * bool(off)
            wounds = fails(3, 14, bool(weary or damaged or breaks)) * pierces
            wounded = f"(wounded'=1) & (endurance'=(wounded=1 ? 0 : {left}))"
            updates += [
                (p * wounds, f"{after} & {wounded}"),
                (p * (1 - wounds), f"{after} & (endurance'={left})"),
            ]
        guard = f"turn={HIT} & pierces={pierces} & damaged={damaged}"
        guard += (
            f" & endurance{'<=' if weary else '>'}16 & balance{'!=' if recovering else '='}{STEADY}"
        )
        yield _command(guard, updates)


def win_chance(ways, foes):
    import stormpy

    ranges = {"turn": (3, YOURS), "endurance": (26, 26), "foes": (foes, foes), "foe": (16, 16)}
    ranges |= {"balance": (2, STEADY), "attacks": (foes, 0), "blow": (13, 0)}
    ranges |= dict.fromkeys(("wounded", "damaged", "pierces"), (1, 0))
    variables = [f"{name} : [0..{most}] init {first};" for name, (most, first) in ranges.items()]
    lines = [
        "mdp",
        "module fight",
        *variables,
        *_your_attacks(),
        *_their_attacks(),
        *_takings(ways),
        "endmodule",
    ]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "fight.prism")).write_text("\n".join(lines))
        program = stormpy.parse_prism_program(str(path))
    wanted = stormpy.parse_properties("Pmax=? [F foes=0]", program)
    model, settings = stormpy.build_model(program, wanted), stormpy.Environment()
    settings.solver().min_max().precision = stormpy.Rational(1e-14)
    values = stormpy.model_checking(model, wanted[0], environment=settings)
    return values.get_value(model.initial_states[0])


def all_six_plays(foes):
    return {name: win_chance(ways, foes) for name, ways in PLAYS.items()}
