"""Trees as plain loops, which Numba compiles. G and H are sums of negative gradient and of curvature."""
