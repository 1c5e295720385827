"""What a friend's right answers earn on sealed homework: `python -m tests.fairness.friends`."""

from statistics import fmean

from prlib.practice.bank import contents, sheet_names
from prlib.practice.encoding import encode
from tests.prteach.homework.test_sealing import sealed

PAIRS = 60


def main():
    shares, points = {}, {}
    for assignment in (sealed(name) for name in sheet_names() if not contents(name).exam):
        for id, question in assignment.questions.items():
            if question.kind in ("number", "table"):
                answers = [assignment.question(id, f"f{k}").variant.right_answer() for k in range(PAIRS)]
                scores = [assignment.question(id, f"s{k}").assess(encode(answers[k])).score for k in range(PAIRS)]
                shares[id], points[id] = fmean(scores), question.points
    print(f"All by-hand points: {fmean(shares.values(), points.values()):.0%}")
    for id in sorted(shares, key=shares.get, reverse=True)[:6]:
        print(f"{id}: {shares[id]:.0%}")


if __name__ == "__main__":
    main()
