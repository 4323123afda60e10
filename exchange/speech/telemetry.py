"""Keeps the libraries from reporting to their makers. They read these settings when they are first loaded."""

import os


def turn_off_telemetry() -> None:
    """ONNX Runtime, which runs the voice detector, would else report to Microsoft."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
