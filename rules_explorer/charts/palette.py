"""Colors that color-blind readers can tell apart, on a light page or a dark one."""

from rules_explorer.question.figures import Tone

_HUES = ("#8a8f98", "#1f7fc4", "#8f7be0", "#c263a0", "#cf7b08", "#0b9a72", "#d1491b", "#8c8a2a")
_SHAPES = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down")
_GLYPHS = dict(zip(_SHAPES, "●■◆▲✚▼", strict=True))

TONES = {
    Tone.GOOD: "#1f6fb2",
    Tone.FAIR: "#8fc3e8",
    Tone.NEUTRAL: "#b9bdc4",
    Tone.POOR: "#f2b56b",
    Tone.BAD: "#b8431a",
}
BLANK = "#8a8f9826"
_PALE = "#eef2f6"


def hue(index: int) -> str:
    return _HUES[index % len(_HUES)]


def shape(index: int) -> str:
    return _SHAPES[index % len(_SHAPES)]


def glyph(index: int) -> str:
    return _GLYPHS[shape(index)]


def shade(strength: float) -> str:
    """From orange at -1, through pale at 0, to blue at 1."""
    return blend(_PALE, TONES[Tone.GOOD if strength >= 0 else Tone.BAD], abs(strength))


def tint(color: str) -> str:
    return blend(color, _PALE, 0.55)


def blend(first: str, second: str, share: float) -> str:
    pairs = zip(_channels(first), _channels(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def ink(background: str) -> str:
    """Black or white, whichever reads better on it."""
    if background == BLANK:
        return "currentColor"
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(background))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#ffffff"


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:7])
