"""What a lecturer runs. The `prlib` command loads it only when asked."""
