"""Limits on a page. Each lies far above real use; below them, time grows with the page's length."""

FILE_BYTES = 1_000_000
SETTINGS_CHARACTERS = 20_000
NESTING = 20
"""Lists, quotes and admonitions inside one another; likewise emphasis."""
PARAGRAPH_CHARACTERS = 20_000
FORMULA_CHARACTERS = 4_000
"""Also keeps math-core's recursion within the stack."""
EXPRESSION_CHARACTERS = 1_000
HIGHLIGHTED_CHARACTERS = 20_000
"""Longer code is shown without colours, because some lexers backtrack."""
PROBLEMS = 100
EXPANSIONS = 2_000
"""Uses of macros in one formula."""
EXPANDED_CHARACTERS = 8_000
NOTEBOOK_BYTES = 100_000_000
PRINTED_CHARACTERS = 10_000
"""Longer printed output loses its middle."""
OUTPUT_CHARACTERS = 5_000_000
