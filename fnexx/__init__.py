"""F-NeXX, a solo F1-style dice racing game. The public Python API is `fnexx.api`."""

__version__ = "1.0.0"
