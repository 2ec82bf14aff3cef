"""What the browser tests, the benchmarks and the README's screenshot share."""
