"""The phone page's parts for “What should I carry, and what should I raise?”."""

from collections.abc import Iterator

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.analysis.improving import BUDGET, has_prices
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.page import seats
from rules_explorer.page.html import render
from rules_explorer.page.state import PageState
from rules_explorer.page.tabs.improve import AGAINST, Improvements, search_label
from rules_explorer.play.layout import marked
from rules_explorer.question.inputs import Choice
from rules_explorer.question.odds import Odds
from rules_explorer.question.presentation import Verdict

_BUDGETS = Choice(BUDGET.name, BUDGET.label, "10", {str(n): str(n) for n in range(31)})


def controls(state: PageState) -> Markup:
    calculator, chosen = state.setup.calculator, state.setup.settings_in_force()
    is_one_foe = chosen[AGAINST.name] == AGAINST.default
    return render(
        "improve/on_a_phone",
        foes=dict(list(seats.lists_of(state, FOE).items())[:is_one_foe]),
        settings=[AGAINST, *[_BUDGETS] * has_prices(calculator)],
        chosen=chosen,
        search=search_label(calculator, chosen.get(BUDGET.name, 0)),
    )


def answers(state: PageState) -> Iterator[dict[str, Markup]]:
    """The list comes before any search."""
    setup = state.setup
    calculator, given, foe, caveats, weapons = setup.asked
    scene = setup.scene(Odds(calculator, given, (), foe=foe, weapons=weapons))
    with progress.stage(0, 0.1 if scene.settings.searching else 1):
        improvements = Improvements(scene)
    (headline, *more), table = improvements.headline, improvements.table()
    told = Verdict(marked(headline), tuple(more), caveats=caveats.sentences())
    # The figures are for him as he is now, so his wounds and his edits stand above them.
    advice = render("verdict", verdict=told, live=True, workshop="")
    advice += seats.seat_state(state.numbers.seats[HERO])
    edits = render("improve/edits", tools=seats.seat_tools(state, HERO).strip())
    if scene.settings.searching:
        yield {"advice": advice, "foes": Markup("<p>Searching…</p>") + table}
    with progress.stage(0.1, 1):
        found = render("improve/found", found=improvements.found())
    yield {"advice": advice, "foes": edits + found + table, "odds": table}
