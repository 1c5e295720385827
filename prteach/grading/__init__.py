"""From a download to marks: `grade`, `merge`, `extend`, `export` and `term`."""
