"""The command's arguments, and how it ends."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from rules_explorer.errors import BadInput, unknown

BAD_INPUT, INTERRUPTED = 2, 130

# Each command's module is imported only when it runs, so that `odds` starts at once.
COMMANDS = {
    "lab": ("server.launch", "start JupyterLab on the start notebook (the default)"),
    "app": ("server.launch", "serve the app for phones, with no code in view"),
    "odds": ("cli.report", "print a calculator's verdict and figures"),
    "explain": ("cli.report", "print the working behind the figures"),
    "list": ("cli.listing", "list the calculators, or the inputs of one"),
    "characters": ("cli.party", "show what a party file or a GCS sheet holds"),
    "handout": ("cli.party", "write a printable page for each character"),
    "links": ("cli.listing", "print the Binder links for a repository"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[:300]}. See `{self.prog} --help`.")


def parsers() -> dict[str, argparse.ArgumentParser]:
    each: dict[str, argparse.ArgumentParser] = {
        name: _Parser(f"rules-explorer {name}", description=about, allow_abbrev=False)
        for name, (_, about) in COMMANDS.items()
    }
    for name in ("lab", "app"):
        add = each[name].add_argument
        add("--party", type=Path, metavar="FILE", help="offer this file's characters to everyone")
        add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        add("--port", type=int, help="the port; if it is taken, the next free one is used")
        add("--base-url", default="/", metavar="PATH", help="serve under this path")
        add("--no-browser", action="store_true", help="do not open a browser")
    each["lab"].add_argument("--dir", type=Path, help="where your copy of the notebooks is kept")
    for name in ("odds", "explain"):
        add = each[name].add_argument
        add("calculator", metavar="NAME", help="see `rules-explorer list`")
        add("inputs", nargs="*", metavar="key=value", help="see `rules-explorer list NAME`")
        add("--party", type=Path, metavar="FILE", help="a party file or a GCS sheet")
        add("--character", metavar="NAME", help="a character in that file, or an example hero")
        add("--weapon", metavar="LABEL", help="one of a GCS character's weapons")
    each["odds"].add_argument("--aim", default="", help="what the verdict should go by")
    each["list"].add_argument("calculator", nargs="?", metavar="NAME")
    for name in ("characters", "handout"):
        each[name].add_argument("file", type=Path, metavar="FILE", help="a party file or GCS sheet")
    for name in ("odds", "characters"):
        each[name].add_argument("--json", action="store_true", help="print JSON")
    add = each["handout"].add_argument
    add("--out", type=Path, default=Path("handouts"), metavar="DIR", help="(default: %(default)s)")
    add("rulings", nargs="*", metavar="key=value", help="table rulings, such as edition=4e")
    add("--force", action="store_true", help="replace pages that are already there")
    add = each["links"].add_argument
    add("repository", nargs="?", help="owner/name on GitHub, or an https address")
    add("--ref", default="HEAD", help="a branch, tag or commit")
    return each


def run(words: Sequence[str]) -> None:
    if words[:1] in (["-h"], ["--help"]):
        print("usage: rules-explorer [COMMAND] ...\n\nExact odds for tabletop combat rules.\n")
        print("\n".join(f"  {name:<12}{about}" for name, (_, about) in COMMANDS.items()))
        print("\nEach command has its own --help.")
        return
    if words[:1] == ["--version"]:
        print(import_module("importlib.metadata").version("rules-explorer"))
        return
    command, *rest = words if words and not words[0].startswith("-") else ["lab", *words]
    if command not in COMMANDS:
        raise unknown("command", command, COMMANDS)
    arguments = parsers()[command].parse_intermixed_args(rest)
    module = import_module(f"rules_explorer.{COMMANDS[command][0]}")
    getattr(module, f"run_{command}")(arguments)


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may lack the minus sign
    try:
        run(list(sys.argv[1:] if words is None else words))
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (BadInput, OSError) as error:
        print("rules-explorer:", " ".join(str(error).splitlines()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
