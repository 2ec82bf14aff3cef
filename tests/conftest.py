from hypothesis import settings
from hypothesis.internal.conjecture import providers

# The same examples on every run, and no failure because a machine is busy.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")
# Hypothesis also tries the literals of whichever project modules are loaded, which varies with test order.
providers.is_local_module_file = lambda path: False
