"""An assignment, and the notebook that students get: `release` and `solve`."""
