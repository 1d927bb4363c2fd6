"""How the command runs, and how it ends."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from rules_explorer.catalog.games import use_rules
from rules_explorer.cli.arguments import parse
from rules_explorer.errors import BadInput, RuleError

BAD_INPUT, INTERRUPTED = 2, 130

_CAUSES = {
    errno.ENOENT: "it, or the folder that should hold it, does not exist",
    errno.EEXIST: "a file of that name is in the way",
    errno.EISDIR: "it is a folder, where a file is needed",
    errno.ENOTDIR: "a part of that path is a file, where a folder is needed",
    errno.EACCES: "permission is denied, or another program has it open",
}
"""Where the system's own words leave a user guessing."""


def main(words: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its code page, which has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        if getattr(arguments, "rules", None):
            use_rules(arguments.rules)
        resolve_name(arguments.run)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _drop_output()
    except (BadInput, RuleError) as error:
        return _refuse(str(error))
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        if error.filename:
            return _refuse(f"{error.filename} cannot be used: {cause}.")
        if error.errno == errno.ENOSPC:  # any other file that we write has its name in the error
            _drop_output()
            return _refuse(f"The output cannot be written: {cause}.")
        return _refuse(f"The system refused: {cause}.")
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _refuse(reason: str) -> int:
    print("rules-explorer:", " ".join(reason.splitlines()), file=sys.stderr)
    return BAD_INPUT


def _drop_output() -> None:
    """Or Python tries to write it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
