"""Starting a private question, and trying it before students do."""
