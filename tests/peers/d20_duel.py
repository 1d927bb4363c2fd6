"""The example duel with no choices, in icepool."""

from icepool import Die, d


def chance_to_win(hp=20, foe_hp=30):
    def harm(needed, damage):
        return d(20).map(lambda face: damage if face == 20 or face >= max(2, needed) else 0)

    def a_round(state, dealt, taken):
        yours, theirs = state
        if yours <= 0 or theirs <= 0:
            return yours, theirs
        return (yours, 0) if dealt >= theirs else (max(0, yours - taken), theirs - dealt)

    rolls = harm(13 - 5, d(8) + 3), harm(16 - 4, d(10) + 2)
    ends = Die([(hp, foe_hp)]).map(a_round, *rolls, repeat="inf", star=False)
    return ends.map(lambda yours, _: yours > 0, star=True).probability(True)
