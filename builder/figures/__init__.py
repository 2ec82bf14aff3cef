"""The figure API, and the baking that turns figures into plain data."""
