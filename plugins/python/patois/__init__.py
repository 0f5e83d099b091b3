"""Write a learner for Patois: a Learner that turns utterances into a Speaker.

The file that a scenario names holds one subclass of Learner, and needs nothing else.
"""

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
