"""Commands for the speech models. They need no archive."""

import sys
from typing import Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say
from api.cli.options import Json

app = typer.Typer(name="speech", help="The models that turn speech into draft transcripts.", no_args_is_help=True)


@app.command()
def install(
    name_or_folder: Annotated[
        str, typer.Argument(help="turbo, small, base or tiny, from the model hub; or a folder that holds one of them.")
    ],
    json: Json = False,
) -> None:
    """Install a model in CUSTODE_MODELS. Turbo is the best; small suits a slow laptop.

    A folder may be a copy of one that Custode installed, a model's folder in the hub's cache, or the makers' three
    files: `model.safetensors`, `tokenizer.json` and `generation_config.json`. In the browser the folder is uploaded,
    so it works from another computer too. That is also the way into the containers of `deploy/compose.yaml`, which
    have no internet.

    The weights must have the makers' SHA-256, so a damaged or retrained model is refused. They are converted without
    PyTorch, and the download is then deleted. A model is whole or absent, and installing it again mends a damaged
    one. A download that is interrupted starts over. Models lie in `CUSTODE_MODELS`, which servers and workers must
    share, and are not backed up.
    """
    from rich.console import Console
    from rich.progress import Progress

    from api.settings import Settings
    from exchange.speech import installation

    folder = Settings().models
    with Progress(console=Console(stderr=True, quiet=not sys.stderr.isatty()), transient=True) as bar:
        task = bar.add_task("Installing", total=1)
        model = installation.install(name_or_folder, folder, lambda done: bar.update(task, completed=done))
    if json_wanted(json):
        return print_json({"model": model.name, "path": str(folder / model.name)})
    return say(f"{model.title} is installed in {folder / model.name}.")


@app.command("list")
def list_(json: Json = False) -> None:
    """List the models, with their sizes and the time to expect."""
    from api.settings import Settings
    from exchange.speech.models import MODELS, is_installed, why_missing

    folder = Settings().models
    for model in MODELS.values():
        here, minutes = is_installed(folder, model), model.minutes_an_hour
        if json_wanted(json):
            sizes = {"bytes": model.size, "download_bytes": model.weights.size, "minutes_an_hour": minutes}
            path = str(folder / model.name) if here else None
            print_json({"model": model.name, "installed": here, "path": path, **sizes})
        else:
            sizes_said = f"{model.size // 10**6:>4} MB, from a download of {model.weights.size // 10**6:>5,} MB"
            state = "installed" if here else "absent"
            say(f"{model.name:<6} {state:<10} {sizes_said}; about {minutes} minutes for an hour of speech")
    if reason := why_missing():
        complain(reason.en)


@app.command()
def remove(name: str, json: Json = False) -> None:
    """Remove a model. The drafts that it made stay."""
    from api.settings import Settings
    from exchange.speech import installation
    from exchange.speech.models import named

    model = named(name)
    installation.remove(model, Settings().models)
    if json_wanted(json):
        return print_json({"removed": model.name})
    return say(f"{model.title} is removed.")
