"""Paper exams with marking keys: `prlib exam`."""
