import pytest

from prlib import case_study as study


@pytest.fixture
def load(tmp_path):
    """Save a table, or a file's text, and load it."""

    def saved_and_loaded(content, target="y", saved=(), **settings):
        path = tmp_path / "mine.csv"
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            content.to_csv(path, index=False, **dict(saved))
        return study.load(path, target, **settings)

    return saved_and_loaded
