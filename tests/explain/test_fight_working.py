"""A fight's figure, worked out again from nothing but what its Working puts on the page."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.setup import Setup
from tests.saying import says

DUEL_OF_ONE_HIT = {"foes": 1, "hp": 1, "foe_hp": 1}


def page_of(name, inputs, option, path):
    setup = Setup(CALCULATORS[name], inputs, "working", {"option": option, "path": path})
    notes = str(setup.view.draw(setup.scene(setup.odds())).notes)
    return ElementTree.fromstring(f"<p>{notes.replace('<br>', ' ').replace(' open>', '>')}</p>")


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def classed(element, style):
    return [each for each in element.iter() if style in each.get("class", "").split()]


def tips(tree):
    """The chance of each tip of a tree, from its counts of throws, and where it is said to lead."""
    titled = {
        text_of(step.find("div/b")): step
        for step in tree.iter("li")
        if step.find("div/b") is not None
    }

    def from_step(step, chance):
        if (count := step.find("span[@class='rx-fraction']")) is not None:
            throws = re.match(r"(\d+) of (\d+)", text_of(count).replace(",", ""))
            chance *= Fraction(int(throws[1]), int(throws[2])) if throws else Fraction(count.text)
        elif earlier := re.search(r": as roll (\d+)$", text_of(step.find("div"))):
            (step,) = (s for t, s in titled.items() if t.startswith(f"Roll {earlier[1]}."))
        below = [*step.findall("ul/li"), *step.findall("details/ul/li")]
        if not below:
            return [(chance, step.find("span[@class='rx-leads']"))]
        return [tip for each in below for tip in from_step(each, chance)]

    return [tip for step in tree.findall("ul/li") for tip in from_step(step, Fraction(1))]


def turn_of(stop):
    """Every place that the turn leads to, through the choices that are marked as taken."""
    taken = {
        text_of(choosing.find("p")): classed(classed(choosing, "rx-taken")[0], "rx-tree")[0]
        for choosing in classed(stop, "rx-choosing")
    }
    for chance, leads in tips(classed(stop, "rx-turn")[0]):
        if (choice := text_of(leads).removeprefix("→ ")) in taken:
            yield from ((chance * then, after) for then, after in tips(taken[choice]))
        else:
            yield chance, leads


def read_whole_fight(name, inputs, option):
    turns, asked, to_open = {}, set(), [""]
    for path in to_open:
        for stop in classed(page_of(name, inputs, option, path), "rx-stop"):
            row = turns[text_of(stop.find("summary/span"))] = []
            for chance, leads in turn_of(stop):
                place = re.sub(r"^→ ([A-Z]\d*: )?", "", text_of(leads))
                row.append((chance, place))
                if (button := leads.find("button")) is not None and place not in asked:
                    asked.add(place)
                    to_open.append(button.get("data-set").removeprefix("path="))
    return turns


def chance_to_win(turns):
    places = list(turns)
    steps, wins = np.eye(len(places)), np.zeros(len(places))
    for row, place in enumerate(places):
        assert sum(chance for chance, _ in turns[place]) == 1
        for chance, after in turns[place]:
            if after in turns:
                steps[row, places.index(after)] -= chance
            else:
                assert after.startswith(("you win", "you are")), after
                wins[row] += chance * after.startswith("you win")
    return np.linalg.solve(steps, wins)[0]


@pytest.mark.parametrize(
    ("name", "option", "inputs"),
    [
        ("kloane.fight", "neither", DUEL_OF_ONE_HIT),
        ("kloane.fight", "both", {"foes": 2, "hp": 4, "foe_hp": 6}),
        ("one_ring.fight", "v10", {"endurance": 8, "fatigue": 4, "foe_endurance": 6}),
        ("gurps.duel", "best", {"hp": 2, "foe_hp": 2, "damage": "1d", "weapon_damage": "1d"}),
    ],
)
def test_the_steps_on_the_page_give_the_figure(name, option, inputs):
    exact = calculate(name, **inputs).figures[option]["win"]
    assert chance_to_win(read_whole_fight(name, inputs, option)) == pytest.approx(exact, abs=1e-9)


def test_explain_leads_from_the_d20_through_the_loop():
    # By hand: A = 7/10 B, and B = 3/5 + 7/20 A + 1/20 × 7/10 A.
    text = calculate("kloane.fight", **DUEL_OF_ONE_HIT).working()
    steps = ("1d20", "14 of 20 throws", "A = 7/10 × B", "A = 280/487", "B = 400/487")
    assert [text.index(step) for step in steps] == sorted(text.index(step) for step in steps)


def test_a_choice_shows_what_each_way_is_worth():
    text = calculate("gurps.round", attackers=1).working()
    assert says("Dodge + retreat", "you take", "62.5%").search(text)
    assert says("Dodge:", "25.9%").search(text)


def test_long_fractions_come_only_when_asked_for():
    answer = calculate("kloane.fight")
    assert not re.search(r"\d{20}", answer.working())
    assert str(answer.figures["both"]["win"]) in answer.working(exact=True)


def test_a_path_that_leads_nowhere_stops_where_it_can():
    page = page_of("kloane.fight", DUEL_OF_ONE_HIT, "neither", "7-7")
    assert "A = 280/487" in text_of(page)
