"""The random parts of a forest: bootstrap samples, and the features that each split may use."""

from collections.abc import Iterator

import numpy as np

from .arrays import Floats, Ints, chunks, extremes, narrow, ranges, rounding_of
from .cuts import Cuts, PackedCuts
from .features import has_repeats
from .grower import Grower
from .growth import Growth
from .lineup import Level, Lineup
from .losses import row_quantile
from .nodes import Trees
from .splits import Splits
from .targets import Targets


def resample(weight: Floats, trees: int, generator: np.random.Generator) -> Ints:
    """How often each tree gets each row, in n draws with chances in proportion to `weight`: (trees, n)."""
    n = len(weight)
    draws = generator.choice(n, (trees, n), p=None if (weight == weight[0]).all() else weight / weight.sum())
    draws += np.arange(trees)[:, None] * n
    return np.bincount(draws.ravel(), minlength=trees * n).reshape(trees, n)


def deal(cards: int, hand: int, decks: int, generator: np.random.Generator) -> Ints:
    """The first steps of a Fisher–Yates shuffle, on many decks at once: (hand, decks)."""
    deck = narrow(np.arange(cards), cards)[:, None].repeat(decks, axis=1)
    left = np.arange(cards, cards - hand, -1)
    dealt = (generator.random((hand, decks)) * left[:, None]).astype(np.int64) * decks + np.arange(decks)
    for chosen, last in zip(dealt, deck[::-1], strict=False):
        card = deck.take(chosen)
        deck.ravel()[chosen] = last.copy()
        chosen[:] = card
    return dealt


class Bagger(Grower):
    """Grows a tree for each line of `bootstrap`. Every split chooses among k features drawn at random.

    Its rows are copies of the data's: one for each number of times that a row is drawn, weighing that number.
    All trees take their samples from these, so the data is sorted once and stays in the CPU's cache.
    """

    def __init__(
        self,
        X: Floats,
        y: Floats,
        bootstrap: Ints,
        depth: int,
        min_leaf: int,
        k: int,
        generator: np.random.Generator,
    ) -> None:
        self.bootstrap, self.k, self.generator = bootstrap, k, generator
        copies = bootstrap.max(axis=0)
        self.before = copies.cumsum() - copies - 1  # row i, drawn t times, is copy `before[i] + t`
        original = np.arange(len(y)).repeat(copies)
        times = np.arange(len(original)) - self.before[original]
        if len(y) ** 2 < 2**32:  # the two sides of a cut can be multiplied in 32 bits, which is quicker
            times = times.astype(np.int32)
        self.origin = row_quantile(y[None, copies > 0], 0.5, None)
        y = y[None, original]
        super().__init__(
            X.T.repeat(copies, axis=1).T[None], depth, min_leaf, rounding_of(y, self.origin, None)
        )
        self.features.repeats = has_repeats(np.sort(X.T))  # two copies of a row never meet in a tree
        self.targets = Targets(y - self.origin, times[None], self.rounding, self.features.order)

    def forest(self) -> Iterator[Trees]:
        """The trees, in large chunks: each chunk pays for as many levels as its deepest tree has."""
        trees, n = self.bootstrap.shape
        for some in chunks(trees, n * self.k // 20):
            grown = self.divide(*self.samples(self.bootstrap[some])).trees()
            grown.value[:] += self.origin.item()
            yield grown

    def samples(self, bootstrap: Ints) -> tuple[Lineup, Level]:
        """A root for each line of `bootstrap`, listed by the first feature."""
        is_drawn = bootstrap > 0
        rows, count = (self.before + bootstrap).compress(is_drawn.ravel()), np.count_nonzero(is_drawn, axis=1)
        zeros = np.zeros_like(count)
        place = self.features.sort(rows, PackedCuts(count, 1), zeros[None])
        lineup = Lineup(self.features, self.targets, place)
        return lineup, lineup.roots(zeros, count)

    def splits(self, growth: Growth, nodes: Level, depth: int) -> Splits:
        if self.features.count == 1:  # nothing to draw
            return super().splits(growth, nodes, depth)
        rows, cuts = growth.lineup.rows(nodes.first, nodes.count), PackedCuts(nodes.count, self.min_leaf)
        drawn = luck = None
        if self.k < self.features.count:
            drawn = self.draw(rows, cuts)
        else:  # every feature is drawn, so only their order is left to chance
            bits = self.generator.bit_generator.random_raw((self.k, len(nodes.id) // 4 + 1))
            luck = bits.view(np.uint16) | 1
        lineup = Lineup(self.features, self.targets, self.features.sort(rows, cuts, drawn))
        return Splits(lineup, nodes.starting_at(cuts.begin), cuts, luck)

    def draw(self, rows: Ints, cuts: Cuts) -> Ints:
        """k features for each node, in random order: (k, nodes). Not all are constant, if any varies."""
        features = self.features
        drawn = deal(features.count, self.k, len(cuts.count), self.generator)
        if not features.repeats:
            return drawn
        start = drawn * features.rows  # a node's first two rows usually settle it
        first, second = (features.x.take(start + rows.take(cuts.begin + i)) for i in (0, 1))
        doubtful = (first == second).all(axis=0).nonzero()[0]
        if len(doubtful):
            count = cuts.count.take(doubtful)
            x = features.x.take(rows.take(ranges(cuts.begin.take(doubtful), count)), axis=1)
            varies = np.less(*extremes(x, count))
            stuck = ~varies[drawn[:, doubtful], np.arange(len(doubtful))].any(axis=0)
            luck = self.generator.random((features.count, stuck.sum()))  # picks one of those that vary
            drawn[0, doubtful[stuck]] = (luck + varies[:, stuck]).argmax(axis=0)
        return drawn
