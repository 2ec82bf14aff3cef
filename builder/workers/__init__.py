"""Running page code in processes of its own."""
