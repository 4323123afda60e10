"""What can be checked of `deploy/` without a container engine or systemd."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from api import cli
from api.settings import Settings
from tests.processes import Server

ROOT = Path(__file__).parents[1]
FILES = {file.name: file.read_text("utf-8") for file in (ROOT / "deploy").rglob("[!.]*") if file.is_file()}
MANUAL = (ROOT / "docs" / "server.md").read_text("utf-8")


def instruction(name):
    return re.findall(rf"^{name} (.*)", FILES["Dockerfile"], re.MULTILINE)[-1]


def test_every_setting_is_one_that_custode_reads():
    used = set(re.findall(r"CUSTODE_(\w+)", "".join([*FILES.values(), MANUAL])))

    assert set() < used <= {name.upper() for name in Settings.model_fields}


def test_every_unit_and_the_image_run_a_command_with_options_that_it_has():
    lines = re.findall(r"^ExecStart=.*/bin/custode ([^'\n]*)", "\n".join(FILES.values()), re.MULTILINE)
    commands = [shlex.split(re.sub(r"\$\$\(.*\)", "1", line)) for line in lines] + [json.loads(instruction("CMD"))[1:]]

    for name, *arguments in commands:
        command = get_command(cli.app).commands[name]
        if name == "jobs":
            command = command.commands[arguments.pop(0)]
        command.make_context(name, arguments)

    assert sorted(name for name, *_ in commands) == ["backup", "jobs", "serve", "serve", "verify"]


def test_nothing_runs_as_root_and_no_password_has_a_default():
    assert re.fullmatch("[1-9][0-9]*:[1-9][0-9]*", instruction("USER"))
    assert ["\nUser=custode\n" in text for name, text in FILES.items() if name.endswith(".service")] == [True] * 4
    passwords = re.findall(r"^ *\w*PASSWORD: (.*)", FILES["compose.yaml"], re.MULTILINE)
    assert [value.startswith("${POSTGRES_PASSWORD:?") for value in passwords] == [True, True]


def test_a_withdrawal_can_be_listed_beside_the_nightly_backups():
    (folder,) = re.findall(r"--out (/\S+)/day", FILES["custode-backup.service"])

    for unit in ("custode", "custode-worker", "custode-backup"):
        assert re.search(f"^ReadWritePaths=-?{folder}$", FILES[f"{unit}.service"], re.MULTILINE), unit
    assert f":{folder}\n" in FILES["compose.yaml"]


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    built = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel, project = built["tool"]["hatch"]["build"]["targets"]["wheel"], built["project"]
    needed = {*wheel["packages"], *wheel.get("force-include", ()), *project["license-files"], project["readme"]}

    assert needed <= set(re.findall("^!(.*)", FILES["Dockerfile.dockerignore"], re.MULTILINE))


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_the_images_health_check_follows_the_archive(ours, settings, tmp_path):
    _, *arguments = json.loads(instruction("HEALTHCHECK").partition("CMD ")[2])

    with Server(settings, tmp_path) as server:
        check = [sys.executable, *(each.replace("8000", str(server.port)) for each in arguments)]
        healthy = subprocess.run(check).returncode
        ours.sql("UPDATE projections SET version = version + 1")

        assert (healthy, subprocess.run(check).returncode) == (0, 1)
