"""The lesson that writes a booster. Its code is in `index.md`, and `model.py` runs that for the figures."""

from types import SimpleNamespace

from . import calling, model, questions, running, sweeping

program = SimpleNamespace(lines=sum(bool(line) for line in model.BOOSTER.splitlines()))

split_sweep, swept = sweeping.figure, sweeping.found
recursion, grown = calling.figure, calling.found
own_booster, run = running.figure, running.found
slips, slipped = running.slips, running.slipped

one_gain, read_a_tree = questions.one_gain, questions.read_a_tree
useless_cut, few_trees = sweeping.useless_cut, running.few_trees
