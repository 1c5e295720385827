"""What was found wrong with a question, and where in its file."""

import ast
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from prlib.course import QUESTIONS
from prteach.sources import Entry, located


@dataclass
class Findings:
    """A fault would hurt students, and stops a release. A remark is for the author to weigh."""

    entry: Entry
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def path(self) -> Path:
        """The question's file."""
        return self.entry.path or next(QUESTIONS.glob(f"*/{self.entry.id}.py"))

    @cached_property
    def text(self) -> str:
        """Its content."""
        return self.entry.text or self.path.read_text(encoding="utf-8")

    def line(self, subject: str) -> int:
        """Where the file sets a field of its question, or names a mistake. Failing that, where QUESTION starts."""
        nodes = list(ast.walk(ast.parse(self.text)))
        functions = {node.name: node.lineno for node in nodes if isinstance(node, ast.FunctionDef)}
        start = 1
        for node in nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id="QUESTION")], value=ast.Call(keywords=keywords)):
                    start = node.lineno
                    for keyword in keywords:
                        if keyword.arg == subject:
                            return functions.get(getattr(keyword.value, "id", ""), keyword.lineno)
                case ast.Call(func=ast.Name(id="Mistake"), args=[ast.Constant(value=name), *_]) if name == subject:
                    return node.lineno
        return start

    def fault(self, subject: str, cause: str) -> None:
        """Note something that students would suffer."""
        self.faults.append(f"{self.path}, line {self.line(subject)}: {cause}")

    def remark(self, subject: str, cause: str) -> None:
        """Note something that could be better."""
        self.remarks.append(f"{self.path}, line {self.line(subject)}: {cause}")

    def crash(self, error: BaseException, subject: str, numbers: object = None) -> None:
        """Note an exception, and the numbers that led to it."""
        where = f" The numbers were {str(numbers)[:300]}." if numbers else ""
        self.faults.append(located(error, self.path, self.text, self.line(subject)) + where)
