"""A map's cells agree with the points and the tallies on them, in every state."""

import numpy as np

from content._shared import plane
from content.classification.model import probability, residual, sample
from content.random_forest import ballot
from content.random_forest import model as forests


def under(maps, X):
    """The value of the cell in which each point of X (data, point, 2) is drawn."""
    size = round(maps.shape[-1] ** 0.5)
    drawn = (X / plane.PRECISION).round() * plane.PRECISION
    column, row = np.moveaxis(np.floor((drawn + 1) / 2 * size).clip(0, size - 1).astype(int), -1, 0)
    return np.stack([each[..., cells] for each, cells in zip(maps, row * size + column, strict=True)])


def assert_agree(cells, points):
    assert ((cells - 0.5) * (points - 0.5) >= 0).all()
    assert np.mean((cells == 0.5) & (points != 0.5)) < 0.01


def test_a_cell_takes_its_points_side_or_is_blank_between_two():
    X = np.array([[[-0.9, -0.9], [0.9, -0.9], [-0.9, 0.9], [-0.1, 0.1]]])
    maps = plane.true_to_points(np.full((1, 4), 0.8), X, np.array([[0.1, 0.6, 0.2, 0.9]]))
    assert maps.tolist() == [[0.1, 0.8, 0.5, 0.8]]


def test_boosting_puts_no_point_on_the_other_colour():
    assert_agree(under(probability, sample.X), sample.y[:, None, None, None, None] - residual)


def test_a_forest_puts_no_point_on_the_other_colour():
    X = forests.sample.X
    ayes = forests.by_forest(lambda forest: forests.votes(forest, X)).cumsum(axis=-2)
    share = ayes / np.arange(1, forests.TREES + 1)[:, None]
    assert_agree(under(forests.pixel_share, X), share)
    assert_agree(under(ballot.share, X), share[:, :, forests.features.opening, -1])


def test_the_cell_under_each_spot_shows_its_tally():
    spots = np.array([(x1, x2) for x1 in ballot.across.values for x2 in ballot.up.values])
    cells = under(ballot.share, np.stack([spots] * len(forests.data)))
    tallies = ballot.ayes.values.reshape(cells.shape) / forests.TREES
    assert_agree(cells, tallies)
    assert np.abs(cells - tallies)[cells != 0.5].max() < 0.015
