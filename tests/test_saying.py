import pytest

from tests.saying import says


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("Dodge and retreat: roll 9 or less (37.5%).", True),
        ("Dodge, on 9: 37.5%", True),
        ("Parry: roll 9 or less (37.5%).", False),
        ("Dodge is worse. Parry: roll 9 or less (37.5%).", False),
        ("Dodge: roll 19 or less (37.5%).", False),
        ("Dodge: roll −9 or less (37.5%).", False),
        ("Dodge: roll 9.5 or less (37.5%).", False),
        ("Dodge: roll 9 or less (137.5%).", False),
        ("Dodge: roll 8 (25.9%), or 9 (37.5%).", False),
    ],
)
def test_other_words_pass_and_another_choice_or_figure_does_not(text, matches):
    assert bool(says("Dodge", 9, "37.5%").search(text)) == matches
