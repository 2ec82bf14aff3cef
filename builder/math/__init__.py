"""LaTeX as MathML, and MathML as text."""
