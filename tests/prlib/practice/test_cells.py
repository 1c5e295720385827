"""In a real kernel: an answer whose cell failed, and one that was given for other numbers."""

import pytest
from nbclient import NotebookClient
from nbformat import v4

pytestmark = pytest.mark.slow

START = "from prlib.practice import Sheet\nsheet = Sheet('{}', '{}', 'a')"
CHECK = "sheet['{0}'].check({0})"


def said(*cells):
    """What the checks among these cells say."""
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, cells)))
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute()
    return [cell.outputs[-1].data["text/plain"] for cell in notebook.cells if ".check(" in cell.source]


def test_an_answer_whose_cell_failed_is_not_judged_by_its_old_value():
    check, right = CHECK.format("macro_f1"), "macro_f1 = 0.242"
    broken = ["macro_f1 = 0.242 +", "macro_f1 0.3", "macro_f1 = 2.42*10^-1", "x = 1\nmacro_f1 = y", "macro_f1 = 0,07"]
    cells = [cell for source in broken for cell in (right, check, source, check)]
    messages = said(START.format("metrics", ""), *cells, f"{right}\n{check}")
    assert set(messages[::2]) == {"Correct."}
    errors = ["SyntaxError", "SyntaxError", "TypeError", "NameError", "SyntaxError"]
    for message, error in zip(messages[1::2], errors, strict=True):
        assert message.startswith("Your answer's cell failed.") and error in message


def test_another_cell_that_fails_changes_nothing():
    function = "def class_precision(m, k):\n    return m[k, k] / m[:, k].sum()"
    check, others = CHECK.format("class_precision"), ["class_precision(1, 2)", "class_precision(m, 0", "1 / 0"]
    *unharmed, failed = said(
        START.format("metrics", ""),
        f"{function}\nundefined_name",
        check,
        *(cell for other in others for cell in (other, check)),
        function.replace("):", ")"),
        check,
    )
    assert all(message.startswith("Correct.") for message in unharmed) and "cell failed" in failed


def test_answers_for_another_id_are_not_judged_as_mistakes():
    number, letter = CHECK.format("auc_by_hand"), CHECK.format("spot_the_leak")
    solve = "auc_by_hand, spot_the_leak = (sheet[id].right_answer() for id in ('auc_by_hand', 'spot_the_leak'))"
    monday, tuesday = START.format("mock_exam", "monday"), START.format("mock_exam", "tuesday")
    messages = said(monday, solve, number, letter, tuesday, number, letter, tuesday, number, letter, solve, number)
    changed = [message.startswith("The numbers have changed.") for message in messages]
    assert changed == [False, False, True, True, True, False, False] and messages[-1] == "Correct."
