"""Prepares PyTorch to give the same digits each time, on the device that a scenario names."""

import os

import torch

from ..interface import BadParam


def prepare(name: str, inexact: bool) -> torch.device:
    """Return the device, or raise BadParam if it cannot compute here."""
    # Patois starts a process for each core, and the number of threads would change the last digits.
    torch.set_num_threads(1)
    if name != "cpu":
        torch.backends.cudnn.allow_tf32 = False  # it rounds too coarsely for the test of causality
    if name != "cpu" and not inexact:
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True)
    try:
        torch.zeros(1, device=name).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        reason = str(error).partition("\n")[0]
        raise BadParam("device", f"PyTorch cannot compute on {name!r} here: {reason:.200}") from None
    return torch.device(name)
