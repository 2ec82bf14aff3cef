"""The Stagewise generator."""
