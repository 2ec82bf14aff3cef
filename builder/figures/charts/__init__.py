"""From an Altair chart to Vega and SVG."""
