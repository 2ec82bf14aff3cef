"""A boosting report on any table. Start at `make.py`; `page/` is what a new project gets as its page."""
