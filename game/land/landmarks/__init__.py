"""What every land has round its start: a first view, six regions, a summit, and trails to them.

As in the kernels, only exactly rounded arithmetic is used: no trigonometry, powers or matrix products.
"""
