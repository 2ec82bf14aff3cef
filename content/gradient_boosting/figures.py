"""The main lesson. Its figures, numbers and claims all follow from the grid declared here."""

import boosting
from builder import Choice, Slider, Source

from . import challenges, explorer_figure, hand, samples, sum_figures, tuning_figures
from .findings import findings
from .runs import Runs

target = Choice("target", {"sine": "Sine", "step": "Step", "kink": "Kink"}, default="sine")
rate = Choice("rate", [0.03, 0.1, 0.15, 0.3, 0.5, 1], default=0.3, label="Learning rate")
depth = Choice("depth", [1, 2, 3, 8], default=2)
noise = Choice("noise", [0, 0.1, 0.2, 0.3, 0.5], default=0.3)
seed = Choice("seed", [1, 2, 3, 4, 5], default=2, label="Sample")
stage = Slider("stage", range(201), default=3, play=True)

_runs = Runs(target, rate, depth, noise, seed, stage)
_samples = samples.Samples(_runs)
_terms = sum_figures.Terms(_runs)

found = findings(_runs, _samples)
by_hand = hand.summary

explorer = explorer_figure.explorer(_runs)
tree_sum = sum_figures.tree_sum(_terms)
running_sum = sum_figures.running_sum(_terms)
stepper = hand.stepper()
rates = tuning_figures.rate_curves(_runs)
band = samples.band(_samples)
grid_map = tuning_figures.grid_map(_runs)
stage_loop = Source(boosting.boost)

memorise = challenges.memorise(_runs, explorer)
hurry = challenges.hurry(_runs, explorer)
run_out = challenges.run_out(_runs, explorer)
perfect = challenges.perfect(_runs, explorer)
