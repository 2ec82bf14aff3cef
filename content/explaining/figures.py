"""SHAP values on the bike hours. `model.py` fits the model, and `falls.py` draws both waterfalls."""

from .by_hand import guesses, hand, orders
from .many_hours import dependence, sizes, swarm
from .one_hour import day_off_helps, rain_rules, shown, waterfall
from .questions import two_facts, unused
from .sharing import for_nothing, pair, twins

__all__ = [  # noqa: RUF022 (in the page's order)
    "waterfall", "shown", "guesses", "orders", "hand", "swarm", "sizes", "dependence", "twins", "pair",
    "two_facts", "unused", "day_off_helps", "rain_rules", "for_nothing",
]  # fmt: skip
