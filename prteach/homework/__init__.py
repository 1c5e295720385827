"""Homework for a class: release a sheet, run and score the submissions, and export the marks."""
