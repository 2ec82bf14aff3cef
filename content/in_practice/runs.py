"""The splits and the boosting runs that this chapter's figures share."""

import numpy as np

import boosting
from builder import Slider

from . import model

split = Slider("split", range(1, 51), label="Split")

records = model.read_records()
birds = model.encode(records)
splits = model.deal(birds, len(split))
booster = boosting.fit(*splits.train, model.RATE, model.DEPTH, model.STAGES)
train, validation, test = (np.sqrt(booster.staged_loss(*group)) for group in splits)
