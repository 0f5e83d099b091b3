"""Write a learner for Patois: a Learner that turns utterances into a Speaker.

The file that a scenario names holds one subclass of Learner, and needs nothing else. With the wheel
installed, `run`, `fit`, `profile` and `open` run Patois itself.
"""

from typing import TYPE_CHECKING

from .interface import (
    END,
    Ability,
    BadParam,
    Learner,
    Phrase,
    Role,
    Scale,
    Setup,
    Speaker,
    Updater,
    Utterance,
    Verdict,
    report_progress,
)
from .params import param

__all__ = [
    "END",
    "Ability",
    "BadParam",
    "Learner",
    "Phrase",
    "Role",
    "Scale",
    "Setup",
    "Speaker",
    "Updater",
    "Utterance",
    "Verdict",
    "param",
    "report_progress",
]

# These are imported when first used, so that a plugin never loads them. They are not in __all__, as
# `open` would hide Python's own.
if TYPE_CHECKING:
    from patois_wrapper.api import Error as Error
    from patois_wrapper.api import InputError as InputError
    from patois_wrapper.api import Result as Result
    from patois_wrapper.api import fit as fit
    from patois_wrapper.api import open as open
    from patois_wrapper.api import profile as profile
    from patois_wrapper.api import run as run
else:

    def __getattr__(name: str) -> object:
        if name not in ("Error", "InputError", "Result", "fit", "open", "profile", "run"):
            raise AttributeError(f"module 'patois' has no attribute {name!r}")
        from patois_wrapper import api

        return getattr(api, name)
