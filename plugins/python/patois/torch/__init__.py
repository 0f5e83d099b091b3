"""Makes a learner of a PyTorch module that predicts the next token. Only this package imports torch."""

from .learner import Learner

__all__ = ["Learner"]
