"""Finding and reading what an author wrote."""
