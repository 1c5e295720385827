"""The files that Canvas and Moodle give and take."""
