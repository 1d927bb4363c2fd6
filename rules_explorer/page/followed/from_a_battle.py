"""Each hero's part in a battle, as a fight that is ready to follow."""

from rules_explorer.battles.lineup import Member, inputs_for
from rules_explorer.battles.scenario import Scenario
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import HERO
from rules_explorer.page.followed.encounter import FOES_NAME, Encounter, Event, facts_followed
from rules_explorer.question.inputs import Given, Side, Value


def fight_for(scenario: Scenario, place: int) -> tuple[dict[str, Value], Encounter]:
    """His inputs, and the first encounter. A hero with no foes of his own has those of the friend
    whom he helps, and they do not attack him."""
    game, lineup = scenario.game, scenario.lineup
    front = next(at for at, each in enumerate(lineup) if each.groups)
    hero, own = lineup[place].hero, lineup[place].groups
    first, *others = groups = own or lineup[front].groups

    def followed(group: Member) -> dict[str, Value]:
        values = scenario.values(hero, group)
        facts = facts_followed(game, values).items()
        return game.off_default({name: value for name, value in facts if name in values})

    def of_a_friend(friend: Member) -> Given:
        names = {each.name for each in inputs_for(game, HERO) if each.side is Side.YOU}
        return Given(
            game.off_default({n: v for n, v in scenario.values(friend).items() if n in names})
        )

    events = [Event(deed=("join", e.name, e.number), newcomer=Given(followed(e))) for e in others]
    foes = range(1, 1 + sum(group.number for group in groups)) if not own else ()
    events += (Event(deed=("elsewhere", number, 1)) for number in foes)
    for at, (friend, name) in enumerate(zip(lineup, scenario.names, strict=True)):
        is_helping = not friend.groups and place == front
        if at != place:
            events.append(
                Event(deed=("friend", name, int(is_helping)), newcomer=of_a_friend(friend.hero))
            )
    start = Given({**followed(first), COUNT: first.number, FOES_NAME: first.name})
    return followed(first), Encounter(start, tuple(events))
