"""The main lesson. Its figures, numbers and claims all follow from the grid declared here.

`model.py` fits the grid. Each other module draws the figure of its name, and holds its claims and challenges.
"""

import numpy as np  # noqa: F401 (for targets of your own)

from boosting import datasets
from builder import Choice, Slider

from . import band as _band
from . import explorer as _explorer
from . import grid_map as _grid_map
from . import model, questions, sums
from . import rates as _rates
from . import stepper as _stepper

targets = dict(datasets.CURVES)
# Add your own function of an array x in [0, 1], as in: targets["ripple"] = lambda x: x * np.sin(20 * x)

target = Choice("target", {name: name.capitalize() for name in targets}, default="sine")

rate = Choice("rate", [0.03, 0.1, 0.15, 0.3, 0.5, 1], default=0.3, label="Learning rate")
depth = Choice("depth", [1, 2, 3, 8], default=2)
noise = Choice("noise", [0, 0.1, 0.2, 0.3, 0.5], default=0.3)
seed = Choice("seed", [1, 2, 3, 4, 5], default=2, label="Sample")
stage = Slider("stage", range(201), default=3, play=True, taper=True)

_runs = model.Runs(target, rate, depth, noise, seed, stage, targets)
_terms = sums.Terms(_runs)
_samples = _band.Samples(_runs)

explorer = _explorer.figure(_runs)
found = _explorer.findings(_runs)
tree_sum = sums.tree_sum(_terms)
running_sum = sums.running_sum(_terms)
stepper = _stepper.figure()
by_hand = _stepper.summary
rates = _rates.figure(_runs)
band = _band.figure(_samples)
found.many = _band.findings(_samples)
grid_map = _grid_map.figure(_runs)
found.plateau = _grid_map.plateau(_runs)

second_stage, far_out = questions.second_stage, questions.far_out

memorise = _explorer.memorise(_runs, explorer)
hurry = _explorer.hurry(_runs, explorer)
run_out = _explorer.run_out(_runs, explorer)
perfect = _explorer.perfect(_runs, explorer)
