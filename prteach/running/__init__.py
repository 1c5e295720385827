"""Running a submitted notebook in a sandbox, and getting its answers out."""
