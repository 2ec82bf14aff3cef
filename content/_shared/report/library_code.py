"""The chosen settings as scripts for LightGBM, XGBoost and scikit-learn. Names go in only through `repr`."""

from typing import Any

from .fitting import L2, Search

_START = """\
from {module} import {model}
from content._shared.report.columns import understand

data = understand(
{table})
model = {model}(
{settings})
model.fit(data.X, data.y{fitting})
"""


def scripts(search: Search, file: str | None, target: str, options: dict[str, Any]) -> dict[str, str]:
    """`options` are those of `understand`. Without a file, the scripts expect a data frame named `table`."""
    given = [f"{name}={value!r}" for name, value in options.items() if value]
    table = "".join(f"    {each},\n" for each in [repr(file) if file else "table", repr(target), *given])
    kind = "Classifier" if search.data.classes else "Regressor"
    rate, leaves, stages, least = float(search.rate), int(search.leaves), search.stage, search.min_leaf
    places = search.categorical

    def script(module: str, model: str, fitting: str = "", **settings: object) -> str:
        lines = "".join(f"    {name}={value},\n" for name, value in settings.items() if value is not None)
        return _START.format(module=module, model=model + kind, table=table, settings=lines, fitting=fitting)

    return {
        "lightgbm": script(
            "lightgbm",
            "LGBM",
            f", categorical_feature={places}" if places else "",
            learning_rate=rate,
            n_estimators=stages,
            num_leaves=leaves,
            min_child_samples=least,
            reg_lambda=L2,
        ),
        "xgboost": script(
            "xgboost",
            "XGB",
            learning_rate=rate,
            n_estimators=stages,
            max_leaves=leaves,
            max_depth=0,
            grow_policy='"lossguide"',
            min_child_weight=None if search.data.classes else least,
            reg_lambda=L2,
            enable_categorical=True if places else None,
            feature_types=f'["c" if f in {places} else "q" for f in range(len(data.names))]'
            if places
            else None,
        ),
        "sklearn": script(
            "sklearn.ensemble",
            "HistGradientBoosting",
            learning_rate=rate,
            max_iter=stages,
            max_leaf_nodes=leaves,
            min_samples_leaf=least,
            l2_regularization=L2,
            early_stopping=False,
            categorical_features=places or None,
        ),
    }
