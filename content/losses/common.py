"""What this chapter's figures share."""

from builder import Choice

from . import model

NAMES = {"squared": "Squared", "absolute": "Absolute", "huber": "Huber", "quantile": f"Quantile {model.Q}"}
SQUARED, ABSOLUTE, HUBER, QUANTILE = range(len(NAMES))


def loss_choice(default: str = "squared") -> Choice:
    """The control `loss`, in the order of `model.LOSSES`."""
    return Choice("loss", {name: NAMES[name] for name in model.LOSSES}, default=default)
