"""The lesson on XGBoost. `model.py` and `days.py` hold its data; each other module draws one figure."""

from types import SimpleNamespace

from . import certainty, finder, missing, model, monotone, pruning, questions, sampling

rows = SimpleNamespace(start=model.START, y=model.y, residuals=model.residuals)

pruned_tree, tree = pruning.figure, pruning.found
split_finder, search = finder.figure, finder.found
child_weight, sure = certainty.figure, certainty.found
missing_values, gaps = missing.figure, missing.found
column_sampling, drawn = sampling.figure, sampling.found
monotone_constraint, warmth = monotone.figure, monotone.found

leaf_value, split_gain, rare_class = questions.leaf_value, questions.split_gain, questions.rare_class
without_gamma, thrift = pruning.without_gamma, certainty.thrift
alone, no_rule = missing.alone, monotone.no_rule
