"""The figures and numbers of the chapter on real data."""

from . import model, runs
from .beyond import beyond, edge
from .contest import cherry_pick, contest, score, standings
from .flattery import flattery, peek, smallest_group
from .inside import dependence, effect, importance, reliance
from .stopping import halt, haste_wins, stopping

__all__ = [
    "beyond", "cherry_pick", "contest", "dependence", "edge", "effect", "flattery", "halt", "haste_wins",
    "importance", "peek", "reliance", "score", "smallest_group", "standings", "stopping",
]  # fmt: skip

setup = {
    "rate": model.RATE,
    "depth": model.DEPTH,
    "stages": model.STAGES,
    "forest": model.FOREST,
    "deepest": model.TREE_DEPTHS[-1],
    "splits": len(runs.split),
    "records": len(runs.records),
    "birds": len(runs.birds.mass),
    "columns": runs.birds.X.shape[1],
    "unmeasured": sum(record["body_mass_g"] == "NA" for record in runs.records),
    "mean_mass": runs.birds.mass.mean(),
    **{name: group.mass.shape[-1] for name, group in runs.splits._asdict().items()},
}
