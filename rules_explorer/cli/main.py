"""How the command runs, and how it ends."""

import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from rules_explorer.cli.arguments import parse
from rules_explorer.errors import BadInput, RuleError
from rules_explorer.games.own_rules import use_rules

BAD_INPUT, INTERRUPTED = 2, 130


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may lack the minus sign
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        if getattr(arguments, "rules", None):
            use_rules(arguments.rules)
        resolve_name(arguments.run)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (BadInput, RuleError, OSError) as error:
        print("rules-explorer:", " ".join(str(error).splitlines()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
