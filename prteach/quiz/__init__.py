"""Quizzes that Moodle or Canvas marks: `prlib quiz`."""
