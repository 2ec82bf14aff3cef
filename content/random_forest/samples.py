"""What holds over many samples of the moons: the effect of features per split, and out-of-bag error."""

from types import SimpleNamespace

import numpy as np

from builder import Column, Sheet, Table, claim

from . import model

SAMPLES = 20
_COUNTS = [2, 1]
_data = model.draw("moons", np.arange(SAMPLES))
_forests = [model.grow(_data, "full", count) for count in _COUNTS]
_votes = np.array([model.votes(forest, _data.X_test) for forest in _forests])

tree_error = 100 * (_votes != _data.y_test[:, None]).mean(axis=(1, 2, 3))
disagreement = 100 * model.disagreement(_votes).mean(axis=-1)
forest_error = 100 * ((_votes.mean(axis=-2) > 0.5) != _data.y_test).mean(axis=-1)
oob_error = 100 * _forests[-1].oob_error(vote=True)[:, -1]

_shares = np.stack([tree_error, disagreement, forest_error.mean(axis=-1)], axis=-1)
variety = Sheet(
    Table(
        measure=["One tree is wrong", "Two trees disagree", "The forest is wrong"],
        both=Column(_shares[0], "row", precision=0.1),
        one=Column(_shares[1], "row", precision=0.1),
    ),
    {"measure": "% of test points", "both": "2 features", "one": "1 feature"},
)

many = SimpleNamespace(
    samples=SAMPLES,
    test=forest_error[-1].mean(),
    oob=oob_error.mean(),
    miss=np.abs(oob_error - forest_error[-1]).mean(),
)
claim("one feature per split makes each tree worse", tree_error[1] > tree_error[0])
claim("one feature per split makes the trees differ more", disagreement[1] > disagreement[0])
claim("it makes the forest slightly better", -1.5 < np.diff(forest_error.mean(axis=-1))[0] < 0)
claim("out-of-bag error is right on average", abs(many.oob - many.test) < 1)
claim("one sample's out-of-bag error is rough", many.miss > 1)
