"""Keeps the recogniser's libraries off the network. They read these settings when they are first imported."""

import os


def keep_quiet() -> None:
    """ONNX Runtime, which runs the voice detector, would else report to Microsoft."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


def stay_offline() -> None:
    keep_quiet()
    os.environ["HF_HUB_OFFLINE"] = "1"
