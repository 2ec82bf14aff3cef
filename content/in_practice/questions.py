"""Questions for the reader."""

import boosting
from builder import Question

_ERRORS, _PATIENCE = [350, 330, 335, 325, 328, 331, 329, 310], 3
_stop, _hasty = (boosting.early_stop(_ERRORS, wait) for wait in (_PATIENCE, 1))
_SCORES = [(310, 330), (300, 325), (320, 305)]
_validation, _test = min(_SCORES)

kept_stage = Question(
    f"From stage 0 on, the validation errors would be {', '.join(map(str, _ERRORS))}. Which stage does a "
    f"patience of {_PATIENCE} keep?",
    int(_stop.best),
    wrong={
        int(_hasty.best): "A new low comes before the patience runs out.",
        int(_stop.last): "Training ends there, but we keep the best stage so far.",
        _ERRORS.index(min(_ERRORS)): "That is the lowest, but is it ever fitted?",
    },
    why=f"The {_PATIENCE} stages after it set no new low, so training ends at stage {_stop.last}.",
)
to_report = Question(
    f"Three depths have these (validation, test) errors in grams: {', '.join(map(str, _SCORES))}. Choose a "
    "depth. What error do you report?",
    _test,
    wrong={_validation: "That score made the choice.", min(t for _, t in _SCORES): "That is peeking."},
    why="The validation birds choose the second depth, and the test birds only score it.",
)
