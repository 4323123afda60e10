"""Windows leaves `*.json` and `~` for each program to expand. A query such as `doc*` must stay as it was typed."""

import os
import re
from collections.abc import Sequence
from glob import glob

_PATH = re.compile(r"[\\/]|\.[a-zA-Z*?][\w*?]*$|^~$")


def with_files_expanded(arguments: Sequence[str]) -> list[str]:
    """Only those that have a folder or an ending, but all that is given to `import`, and nothing in a search."""
    command, subcommand, *_ = [*(each for each in arguments if not each.startswith("-")), "", ""]
    searches = command in ("search", "concordance", "values") or (command, subcommand) == ("places", "map")
    expanded: list[str] = []
    for before, typed in zip(["", *arguments], arguments, strict=False):
        is_query = searches or before in ("--search", "--query")
        if (command == "import" or _PATH.search(typed)) and (not is_query or before == "--out"):
            path = os.path.expandvars(os.path.expanduser(typed))  # noqa: PTH111
            expanded += sorted(glob(path, recursive=True)) or [path]  # noqa: PTH207
        else:
            expanded.append(typed)
    return expanded
