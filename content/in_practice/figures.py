"""The chapter on real data.

`model.py` holds the penguins, their splits and the booster. Each other module draws the figure of its name,
and holds its numbers, claims and challenge. `importance.py` also draws `dependence`, and `strips.py` is the
panel that `contest` and `importance` share.
"""

from . import model
from .beyond import beyond, edge
from .contest import cherry_pick, contest, score, standings
from .flattery import flattery, peek, smallest_group
from .importance import dependence, effect, importance, reliance
from .questions import kept_stage, to_report
from .stopping import halt, haste_wins, stopping

setup = {
    "rate": model.RATE,
    "depth": model.DEPTH,
    "stages": model.STAGES,
    "forest": model.FOREST,
    "deepest": model.TREE_DEPTHS[-1],
    "splits": len(model.split),
    "records": len(model.records),
    "birds": len(model.birds.mass),
    "columns": model.birds.X.shape[1],
    "unmeasured": sum(record["body_mass_g"] == "NA" for record in model.records),
    "mean_mass": model.birds.mass.mean(),
    **{name: group.mass.shape[-1] for name, group in model.splits._asdict().items()},
}

__all__ = [  # noqa: RUF022 (in the page's order)
    "stopping", "halt", "flattery", "peek", "contest", "standings", "score", "importance", "reliance",
    "dependence", "effect", "beyond", "edge", "haste_wins", "smallest_group", "cherry_pick",
    "kept_stage", "to_report",
]  # fmt: skip
