"""Controls, columns and tables, and the files that carry them to the browser."""
