"""From a declared figure to what its template and the runtime need."""
