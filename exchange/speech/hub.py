"""Fetches a model's weights from its makers' page on the model hub. Nothing else in Custode's speech uses a network."""

import os
from collections.abc import Callable
from pathlib import Path

from domain.errors import Unavailable
from domain.text.messages import _
from exchange.speech.models import Model
from exchange.speech.sources import MAKERS_FILES, WEIGHTS
from exchange.speech.telemetry import turn_off_telemetry


def download(model: Model, target: Path, progress: Callable[[float], None]) -> None:
    """For a child process: it changes the environment, so that nothing is kept outside `target`."""
    turn_off_telemetry()
    os.environ.update(HF_HOME=str(target / "home"), HF_HUB_CACHE=str(target / "home"), HF_HUB_DISABLE_XET="1")
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    class Counter(tqdm):
        fetched = 0.0

        def update(self, n: float | None = 1) -> None:
            self.fetched += n or 0
            progress(self.fetched / model.weights.size)

    revision = model.weights.revision
    try:
        # A download with no network would try again for half a minute.
        get_hf_file_metadata(hf_hub_url(model.repository, WEIGHTS, revision=revision), token=False)
        for name in MAKERS_FILES:
            counter = Counter if name == WEIGHTS else None
            hf_hub_download(
                model.repository, name, revision=revision, local_dir=target, token=False, tqdm_class=counter
            )
    except Exception as error:  # The kinds are those of whichever HTTP library the hub's client uses.
        if type(error).__module__ == "builtins" and getattr(error, "errno", None):
            raise
        raise _refusal(error) from None


def _refusal(error: BaseException) -> Unavailable:
    for each in (error, error.__cause__):
        if status := getattr(getattr(each, "response", None), "status_code", None):
            return Unavailable(
                _(
                    "The model hub did not give the model (status {status}). Try again later, or install it from a "
                    "folder.",
                    status=status,
                )
            )
    return Unavailable(
        _("The model hub cannot be reached. Check the network and try again, or install the model from a folder.")
    )
