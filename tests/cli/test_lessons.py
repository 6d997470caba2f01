"""The commands of docs/lessons.md agree with theory, and with the plots that the page shows."""

import re
import sys

import harness

sys.path.insert(0, str(harness.ROOT / "tools"))
import lessons  # noqa: E402


def dots(picture):
    return [float(number) for number in re.findall(r' c[xy]="([^"]*)"', picture)]


class Lessons(harness.Case):
    def test_each_command_gives_what_theory_says_and_the_page_shows(self):
        for lesson, rows in lessons.run_page():
            with self.subTest(lesson.name):
                for curve in (curve for curve in lesson.curves if curve.column):
                    points = lesson.points(curve, rows)
                    self.assertGreaterEqual(len(points), 5)
                    worst = max(100 * abs(y / curve.theory(x) - 1) for x, y in points)
                    print(f"{curve.label}: within {worst:.3f}%")
                    self.assertLess(worst, lesson.percent, curve.label)
                shown = dots(lessons.picture_path(lesson).read_text("utf-8"))
                for was, now in zip(shown, dots(lessons.plot(lesson, rows)), strict=True):
                    self.assertAlmostEqual(was, now, delta=1, msg="run: python3 tools/lessons.py")

    def test_the_theory_of_the_gap_is_near_the_standard_table(self):
        for gap, kilovolts in (0.1, 259), (0.2, 452):
            self.assertAlmostEqual(lessons.breakdown(gap), kilovolts, delta=0.04 * kilovolts)


harness.main()
