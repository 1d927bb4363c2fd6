"""The commands and their arguments."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from rules_explorer.errors import BadInput, shown, unknown

# A command's module is imported only when it runs, so that `odds` starts at once.
COMMANDS = {
    "lab": ("server.launch", "start JupyterLab on the start notebook (the default)"),
    "app": ("server.launch", "serve the app for phones, with no code in view"),
    "site": ("site.build", "write the phone page as a folder for any static host"),
    "odds": ("cli.report", "print a calculator's verdict and figures"),
    "explain": ("cli.report", "print the working behind the figures"),
    "sweep": ("cli.sweep", "write many answers as CSV: armor=1..5 injury=12,14"),
    "improve": ("cli.improve", "rank what a hero could carry or raise, for a whole fight"),
    "battle": ("cli.battle", 'print the whole party\'s odds: one_ring "Dwarf: 2 goblins; Hobbit"'),
    "list": ("cli.listing", "list the calculators, or the inputs of one"),
    "characters": ("cli.party", "show what a party file or a GCS sheet holds"),
    "blank": ("cli.party", "write a party file to fill in"),
    "players-copy": (
        "cli.party",
        "write a party file for the players: the characters, without your notes",
    ),
    "handout": ("cli.party", "write a printable page for each character"),
    "links": ("cli.listing", "print the Binder links for a repository"),
}
USUAL_RISK = 20


class _Once(argparse.Action):
    """argparse's own action keeps the last of a repeated flag, and says nothing."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        arguments: argparse.Namespace,
        value: object,
        flag: str | None = None,
    ) -> None:
        given = vars(arguments).setdefault("_given", {})
        if given.setdefault(self.dest, value) != value:
            first, second = shown(str(given[self.dest])), shown(str(value))
            parser.error(f"{flag} is given twice, as {first} and as {second}: give it once")
        setattr(arguments, self.dest, value)


class _ArgumentParser(argparse.ArgumentParser):
    def __init__(self, *words: Any, **options: Any) -> None:
        super().__init__(*words, **options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[:300]}. See `{self.prog} --help`.")


class _ShowVersion(argparse.Action):
    """argparse's own action needs the version up front, and looking it up slows every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(version("rules-explorer"))
        parser.exit()


def parse(words: Sequence[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["lab", *words]
    if not words[0].startswith("-") and words[0] not in COMMANDS:
        raise unknown("command", words[0], COMMANDS)
    whole, commands = parsers()
    arguments, later = whole.parse_known_args(words)
    # argparse takes one run of key=value, so those after a flag are left over.
    for word in (word for word in later if word != "--"):
        if word.startswith("-") or "inputs" not in arguments:
            commands[words[0]].error(f"unrecognized argument {shown(word)}")
        arguments.inputs.append(word)
    return arguments


def parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The whole command's parser, and each subcommand's."""
    whole = _ArgumentParser(
        "rules-explorer",
        description="Exact odds for tabletop combat rules.",
        epilog="Each command has its own --help.",
        allow_abbrev=False,
    )
    whole.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version")
    subparsers = whole.add_subparsers(title="commands", metavar="COMMAND")
    each: dict[str, argparse.ArgumentParser] = {}
    for name, (module, about) in COMMANDS.items():
        each[name] = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        each[name].set_defaults(run=f"rules_explorer.{module}:run_{name.replace('-', '_')}")
    for name in ("lab", "app"):
        _add_server_arguments(each[name])
    each["lab"].add_argument("--dir", type=Path, help="where your copy of the notebooks is kept")
    each["app"].add_argument(
        "--max-players",
        type=int,
        default=12,
        metavar="N",
        help="how many pages may be open at once (default: %(default)s)",
    )
    _add_site_arguments(each["site"])
    for name in ("odds", "explain", "sweep", "improve"):
        _add_question_arguments(each[name])
    add = each["improve"].add_argument
    add("--all-foes", action="store_true", help="go by the mean against the party's foes")
    add("--kit", action="store_true", help="also find the best whole kit")
    add("--budget", metavar="POINTS", help="also find the best way to spend so many")
    for name in each:
        each[name].add_argument(
            "--rules",
            type=Path,
            action="append",
            metavar="FILE.py",
            help="run this file, and add its games, calculators and house rules; may be repeated",
        )
    each["sweep"].add_argument("--exact", action="store_true", help="write fractions")
    each["explain"].add_argument(
        "--exact", action="store_true", help="write a fight's fractions in full, however long"
    )
    each["sweep"].add_argument("--option", action="append", help="only this one; may be repeated")
    each["sweep"].add_argument(
        "--figure", action="append", help="this one, such as a fight's rounds; may be repeated"
    )
    each["odds"].add_argument("--exact", action="store_true", help="show the fractions too")
    each["odds"].add_argument("--aim", default="", help="what the verdict should go by")
    each["list"].add_argument("calculator", nargs="?", metavar="NAME")
    for name in ("characters", "handout"):
        each[name].add_argument("file", type=Path, metavar="FILE", help="a party file or GCS sheet")
    for name in ("odds", "battle", "characters"):
        each[name].add_argument("--json", action="store_true", help="print JSON")
    each["blank"].add_argument("game", metavar="GAME", help="one_ring, gurps, kloane or your own")
    each["blank"].add_argument("--out", type=Path, metavar="FILE.csv", help="the file to write")
    _add_battle_arguments(each["battle"])
    _add_players_copy_arguments(each["players-copy"])
    _add_handout_arguments(each["handout"])
    each["links"].add_argument(
        "repository", nargs="?", help="owner/name on GitHub, or an https address"
    )
    each["links"].add_argument("--ref", default="HEAD", help="a branch, tag or commit")
    return whole, each


def percentage(text: str) -> int:
    """argparse puts this function's name in its error."""
    return int(text.removesuffix("%"))


def _add_party(parser: argparse.ArgumentParser, about: str) -> None:
    told = f"{about}; may be repeated"
    parser.add_argument(
        "--party", type=Path, action="append", default=[], metavar="FILE", help=told
    )


def _add_server_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_party(parser, "offer this file's characters to everyone")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, help="the port; if it is taken, the next free one is used")
    add("--base-url", default="/", metavar="PATH", help="serve under this path")
    add("--no-browser", action="store_true", help="do not open a browser")


def _add_site_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    _add_party(parser, "publish this file's characters with the site")
    add("--pyodide", type=Path, metavar="DIR", help="host this copy of Pyodide and NumPy")
    add("--force", action="store_true", help="replace the site in a folder that has files")


def _add_question_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("calculator", metavar="NAME", help="see `rules-explorer list`")
    add("inputs", nargs="*", default=[], metavar="key=value", help="see `rules-explorer list NAME`")
    _add_party(parser, "a party file or a GCS sheet")
    add("--character", metavar="NAME", help="a character in those files, or an example hero")
    add("--foe", metavar="NAME", help="a character in those files, or an example foe")
    add("--weapon", metavar="LABEL", help="one of a GCS character's weapons")


def _add_battle_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="one_ring, gurps, kloane or your own")
    add(
        "inputs",
        nargs="*",
        default=[],
        metavar="LINEUP",
        help='each hero and his foes, such as "Dwarf: orc captain, 2 goblins; Hobbit". A later'
        ' encounter begins with "then". Give rest=5 and any table rulings as key=value',
    )
    _add_party(parser, "a party file or a GCS sheet")
    add("--who-takes-whom", action="store_true", help="search for the safest lineup")
    add("--how-many", metavar="FOE", help="find the number of this foe that is nearest to --risk")
    add(
        "--risk",
        type=percentage,
        metavar="PERCENT",
        help=f"of a fall, or of a loss, for --how-many (default: {USUAL_RISK})",
    )
    add(
        "--by",
        choices=("fall", "loss"),
        help="what a search goes by: the first fall, or the party's loss (default: fall)",
    )
    add(
        "--who-gains", action="store_true", help="set the book, the text and your rule side by side"
    )
    add("--handout", type=Path, metavar="FILE", help="write the game master's page, as HTML")
    add("--force", action="store_true", help="replace that page if it is already there")


def _add_players_copy_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="party files or GCS sheets")
    add(
        "--out", type=Path, default=Path("party.csv"), metavar="FILE", help="(default: %(default)s)"
    )
    add("--force", action="store_true", help="replace the file if it is already there")


def _add_handout_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="*",
        default=[],
        metavar="key=value",
        help="further files, and table rulings such as edition=4e",
    )
    add("--out", type=Path, default=Path("handouts"), metavar="DIR", help="(default: %(default)s)")
    add("--force", action="store_true", help="replace pages that are already there")
