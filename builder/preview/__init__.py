"""`stagewise serve`."""
