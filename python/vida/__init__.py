"""Conway's Game of Life and its relatives, on the GPU.

>>> import numpy as np, vida
>>> world = vida.World("glider").step(4)
>>> world.generation, world.population, world.bounds
(4, 5, (1, 1, 3, 3))
>>> np.asarray(world)
array([[0, 1, 0],
       [0, 0, 1],
       [1, 1, 1]], dtype=uint8)

Bad input raises ValueError or TypeError, a file that cannot be used OSError, too large a request
MemoryError, and a machine without OpenGL or ffmpeg RuntimeError. What is only worth knowing is a
warning of the class Notice.
"""

from . import _native
from ._catalogue import census, patterns
from ._messages import Notice
from ._world import World

__all__ = ["Notice", "World", "census", "patterns"]
__version__: str = _native.VERSION
