"""What holds over many samples of the moons: the effect of features per split, and out-of-bag error."""

from types import SimpleNamespace

import numpy as np

from boosting.arrays import Bools, Floats
from builder import Sheet, Table, claim

from . import model

SAMPLES = 20


def disagreement(ballots: Bools) -> Floats:
    """The share of points on which two different trees differ, averaged over all pairs of trees."""
    trees, ayes = ballots.shape[-2], ballots.sum(axis=-2)
    return np.asarray((2 * ayes * (trees - ayes) / (trees * (trees - 1))).mean(axis=-1))


data = model.draw("moons", np.arange(SAMPLES))
forests = [model.grow(data, "full", features) for features in (2, 1)]
votes = np.array([model.votes(forest, data.X_test) for forest in forests])
tree_error = 100 * (votes != data.y_test[:, None]).mean(axis=(1, 2, 3))
forest_error = 100 * ((votes.mean(axis=-2) > 0.5) != data.y_test).mean(axis=-1)
both, one = np.transpose([tree_error, 100 * disagreement(votes).mean(axis=-1), forest_error.mean(axis=-1)])
measures = ["One tree is wrong", "Two trees disagree", "The forest is wrong"]
variety = Sheet(
    Table(measure=measures, both=both, one=one).rounded(both=0.1, one=0.1),
    {"measure": "% of test points", "both": "2 features", "one": "1 feature"},
)

test, oob = forest_error[-1], 100 * forests[-1].oob_error(vote=True)[:, -1]
many = SimpleNamespace(samples=SAMPLES, test=test.mean(), oob=oob.mean(), miss=np.abs(oob - test).mean())
claim("one feature per split makes each tree worse", one[0] > both[0])
claim("one feature per split makes the trees differ more", one[1] > both[1])
claim("it makes the forest slightly better", -1.5 < one[2] - both[2] < 0)
claim("out-of-bag error is right on average", abs(many.oob - many.test) < 1)
claim("one sample's out-of-bag error is rough", many.miss > 1)
