"""The compiled kernels that make the land. A place on the ground is (x, z, w).

Saved lands depend on every number here. So that all machines agree, the kernels use only integer hashes and
the float64 operations that IEEE 754 rounds exactly: + - * / and the square root.
"""
