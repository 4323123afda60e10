"""The command that puts Custode on the desktop. Each shortcut opens a window, and closing that stops the server."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from api.cli.commands.serve import PORT, Lan
from api.cli.console import json_wanted, print_json, say
from api.cli.options import Json
from domain.errors import Conflict, FileFault, Malformed

app = typer.Typer()


class Launch(NamedTuple):
    environment: Mapping[str, str]
    command: Sequence[str]

    def in_a_shell(self) -> str:
        settings = (f"{name}={shlex.quote(value)}" for name, value in self.environment.items())
        # After a refusal the window must stay, or nobody could read it.
        return f"{' '.join(settings)} {shlex.join(self.command)} || read -r _"


def for_windows(launch: Launch) -> str:
    lines = [
        "@echo off",
        "chcp 65001 >nul",
        "title Custode",
        *(f'set "{name}={value}"' for name, value in launch.environment.items()),
        f'"{launch.command[0]}" {" ".join(launch.command[1:])} || pause',
    ]
    return "".join(f"{line.replace('%', '%%')}\r\n" for line in lines)


def for_macos(launch: Launch) -> str:
    return f"#!/bin/sh\n{launch.in_a_shell()}\n"


def for_linux(launch: Launch) -> str:
    """The Desktop Entry Specification escapes an argument first, and then the value that holds it."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", launch.in_a_shell())
    value = argument.replace("\\", "\\\\").replace("%", "%%")
    return (
        "[Desktop Entry]\nType=Application\nName=Custode\n"
        "Comment=The archive of what is told\nComment[it]=L'archivio di ciò che si racconta\n"
        f'Exec=sh -c "{value}"\nTerminal=true\nIcon=accessories-dictionary\nCategories=Education;\n'
    )


def files(platform: str, launch: Launch) -> dict[Path, str]:
    from platformdirs import user_data_path, user_desktop_path

    desktop = user_desktop_path()
    if platform == "win32":
        return {desktop / "Custode.cmd": for_windows(launch)}
    if platform == "darwin":
        return {desktop / "Custode.command": for_macos(launch)}
    # Some desktops show no icons, only their menu.
    folders = [*[desktop] * desktop.is_dir(), user_data_path("applications")]
    return {folder / "custode.desktop": for_linux(launch) for folder in folders}


@app.command()
def shortcut(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on which it serves.")] = PORT,
    lan: Lan = False,
    json: Json = False,
) -> None:
    """Put a shortcut on the desktop that starts Custode, with this archive, and opens the browser."""
    from api.settings import Settings

    settings = Settings()
    if settings.database_url:
        raise Conflict("A shortcut would hold the database's password. Unset CUSTODE_DATABASE_URL, or run a service.")
    folders = {"CUSTODE_DATA": settings.data, "CUSTODE_MEDIA": settings.media}
    if "models" in settings.model_fields_set:
        folders["CUSTODE_MODELS"] = settings.models
    launch = Launch(
        {name: str(folder.expanduser().absolute()) for name, folder in folders.items() if folder}
        | ({"CUSTODE_TIME_ZONE": settings.time_zone} if settings.time_zone else {}),
        # -P keeps the folder in which it starts out of Python's search for modules.
        [sys.executable, "-P", "-m", "api.cli", "serve", "--open", "--port", str(port), *["--lan"] * lan],
    )
    if re.search("[\x00-\x1f\ud800-\udfff]", launch.in_a_shell()):
        raise Malformed("A shortcut cannot name a folder with a line break or a broken character in its name.")
    written = files(sys.platform, launch)
    for file, text in written.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
            file.chmod(0o755)
        except OSError as error:
            raise FileFault(f"{file} cannot be written: {error.strerror}.") from None
    if json_wanted(json):
        return print_json({"files": [str(file) for file in written]})
    for file in written:
        say(f"Wrote {file}")
    return say(f"It opens the archive in {launch.environment['CUSTODE_DATA']}. Closing its window stops Custode.")
