"""`phylonn plot` on the tables of `shifts` and `traits`, which are made up here."""

import math
import random
import re
import unittest
from collections.abc import Callable, Sequence
from typing import Any

from page_reading import SVG
from plot_case import Picture, PlotCase, write_rows

Row = dict[str, Any]
BLUE, ORANGE, UNSURE = "#0072B2", "#E69F00", "#BBBBBB"


def about(tips: int, tree: int = 1) -> Row:
    return {"file": "a.nwk", "tree": tree, "tree_tips": tips, "unit": "Myr", "status": "ok"}


def nodes_of(tips: int) -> list[Row]:
    """Return the nodes of a balanced tree of age 10, whose tips are t_0, t_1 and so on."""
    nodes: list[Row] = []
    waiting = [(0, tips, "", 10.0, 10.0)]
    while waiting:
        first, count, parent, start, age = waiting.pop()
        half, own = count // 2, str(len(nodes))
        age = age if half else 0
        nodes.append(
            about(tips)
            | {"branch": f"t_{first},t_{first + half}" if half else f"t_{first}", "first": first}
            | {"tips": count, "age": age, "length": start - age, "node": own, "parent": parent}
        )
        if half:
            waiting += [(first + half, count - half, own, age, 0.6 * age)]
            waiting += [(first, half, own, age, 0.7 * age)]
    return nodes


def branches_of(tips: int, rate: Callable[[Row], float] = lambda row: 1) -> list[Row]:
    return [row | {"lambda": rate(row), "support": "", "ratio": ""} for row in nodes_of(tips)[1:]]


def strokes_of(picture: Picture) -> dict[str, str]:
    """Return the data of the paths that draw branches, by their colours."""
    return {
        path.get("stroke"): path.get("d")
        for path in picture.root.iter(f"{SVG}path")
        if re.fullmatch(r"\d\.\d\d", path.get("stroke-width", ""))
    }


def key_of(picture: Picture) -> list[str]:
    """Return the colours of the scale of rates, from slow to fast."""
    return re.findall(r'<path d="M[\d.]+ 42.0H[^"]*" fill="(#\w+)"', picture.svg)


def lightness(colour: str) -> float:
    red, green, blue = ((int(colour[i : i + 2], 16) / 255) ** 2.2 for i in (1, 3, 5))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def marks_of(picture: Picture) -> list[tuple[float, float]]:
    circles = picture.root.iter(f"{SVG}circle")
    return [(float(c.get("cx")), float(c.get("cy"))) for c in circles if c.get("r") == "8"]


class Figures(PlotCase):
    def draw(self, rows: Sequence[Row], options: str = "") -> Picture:
        write_rows(rows)
        picture: Picture = self.plot(f"rows.csv {options}")
        return picture

    def assert_refused(self, rows: Sequence[Row], words: str) -> None:
        write_rows(rows)
        self.assertIn(words, self.run_command("plot rows.csv", 1).stderr)


class Branches(Figures):
    def test_each_branch_has_the_colour_that_the_key_gives_its_rate(self) -> None:
        picture = self.draw(branches_of(20, lambda row: 0.1 if row["first"] < 10 else 2))
        key, strokes = key_of(picture), strokes_of(picture)
        self.assertEqual([lightness(colour) for colour in key], sorted({*map(lightness, key)}))
        self.assertEqual(list(strokes), [key[0], key[-1]])
        self.assertEqual([path.count("M") for path in strokes.values()], [19, 19])
        names = {text.text: float(text.get("y")) for text in picture.root.iter(f"{SVG}text")}
        slow = [float(y) for y in re.findall(r"V([\d.]+)", strokes[key[0]])]
        self.assertAlmostEqual(min(slow), names["t 0"] - 3, delta=0.11)
        self.assertAlmostEqual(max(slow), names["t 9"] - 3, delta=0.11)
        self.assertIn("Speciation rate (per lineage per Myr)", picture.texts)
        self.assertIn("Age (Myr)", picture.texts)
        self.assertIn("No branch has enough support", picture.words)

    def test_rates_that_hardly_differ_get_colours_that_hardly_differ(self) -> None:
        picture = self.draw(branches_of(20, lambda row: 1 + row["first"] / 200))
        places = [key_of(picture).index(colour) for colour in strokes_of(picture)]
        self.assertLessEqual(set(places), {15, 16})

    def test_a_shift_is_numbered_on_its_branch_and_alike_in_both_tables(self) -> None:
        rows = branches_of(20)
        rows[0] |= {"support": 0.6, "ratio": 0.5}
        rows[19] |= {"support": 0.9, "ratio": 3}
        picture = self.draw(rows)
        lines = ["1|t 10 and t 15|10|0.90|ok|3", "2|t 0 and t 5|10|0.60|ok|0.5"]
        self.assertIn("|".join(lines), "|".join(picture.texts))
        first, second = marks_of(picture)[:2]
        self.assertAlmostEqual(first[0], picture.tick("8"), delta=0.2)
        self.assertGreater(first[1], second[1])
        shifts = self.draw([rows[0] | {"differ": 0.97}, rows[19] | {"differ": 0.97}])
        self.assertIn("|".join(lines), "|".join(shifts.texts))
        self.assertIn("differ between lineages is 0.970", shifts.words)
        self.assertIn("--rows branches", shifts.words)

    def test_a_shift_rises_or_falls_by_its_jump_ratio(self) -> None:
        shift = branches_of(20)[0] | {"differ": 0.97, "support": 0.9, "ratio": 0.7}
        rise = self.draw([shift | {"jump_ratio": 3}])
        self.assertIn("|0.90|ok|0.7|3|", "|".join(rise.texts))
        fall = self.draw([shift | {"jump_ratio": 0.25}])
        without = self.draw([shift])
        fills = [next(p.root.iter(f"{SVG}circle")).get("fill") for p in (rise, fall, without)]
        self.assertEqual([fill == "#fff" for fill in fills], [False, True, True])

    def test_of_shifts_that_show_the_same_support_the_larger_comes_first(self) -> None:
        rows = branches_of(20)
        rows[1] |= {"support": 1, "ratio": 2}
        rows[19] |= {"support": 0.999, "ratio": 2}
        texts = "|".join(self.draw(rows).texts)
        self.assertIn("|1|t 10 and t 15|10|1.00|ok|2|2|t 0 and t 2|5|1.00|", texts)
        self.assertIn("|ratio|jump ratio|", texts)

    def test_the_key_has_at_least_three_labels(self) -> None:
        for slow, fast in [(0.6, 0.6), (1.5, 1.5), (3.1, 24), (0.011, 9)]:
            rows = branches_of(4)
            texts = self.draw(
                [rows[0] | {"lambda": slow}] + [r | {"lambda": fast} for r in rows[1:]]
            ).texts
            end = texts.index("Speciation rate (per lineage per Myr)")
            self.assertRegex(" ".join(texts[end - 3 : end]), r"^[\d.]+ [\d.]+ [\d.]+$")

    def test_crowded_shifts_do_not_hide_each_other(self) -> None:
        for tips in (300, 800):
            rows = branches_of(tips)
            for row in rows[:105]:
                row |= {"support": 0.7, "ratio": 2}
            picture = self.draw(rows)
            self.assertEqual(
                len(marks_of(picture)), 20
            )  # Ten are on the tree, and ten in the list.
            self.assertGreaterEqual(picture.svg.count('r="3"'), 95)
            marks = marks_of(picture)[:10]
            gaps = [math.dist(a, b) for i, a in enumerate(marks) for b in marks[:i]]
            self.assertGreater(min(gaps), 16)
            self.assertIn("10 best supported of the 105 shifts", picture.words)

    def test_a_large_tree_is_a_small_fan_that_keeps_its_colours(self) -> None:
        picture = self.draw(branches_of(8000, lambda row: 9 if row["first"] >= 7875 else 1))
        key = key_of(picture)
        self.assertEqual(list(strokes_of(picture)), [key[0], key[-1]])
        self.assertLess(len(picture.svg), 350_000)
        self.assertLess(float(picture.root.get("height")), 1000)
        self.assertIn("The root is at the centre", picture.words)
        self.assertNotIn("t 0", picture.texts)

    def test_rows_may_come_in_any_order_or_be_those_of_one_clade(self) -> None:
        rows = branches_of(20, lambda row: 1 + row["first"])
        ordered = self.draw(rows).svg
        self.assertEqual(self.draw(random.Random(1).sample(rows, len(rows))).svg, ordered)
        for part in (rows[19:], rows[20:]):
            picture = self.draw(part)
            self.assertEqual(sum(text.startswith("t ") for text in picture.texts), 10)
            self.assertIn("only a part of this tree", picture.words)

    def test_several_trees_are_drawn_apart_and_a_refused_one_is_explained(self) -> None:
        rows = [row | {"tree": tree, "note": ""} for tree in range(2, 8) for row in branches_of(4)]
        refused = dict.fromkeys(rows[0], "") | {"tree": 1, "status": "failed", "note": "no ages"}
        picture = self.draw([refused, *rows])
        self.assertIn("This tree was not analysed: no ages.", picture.texts)
        self.assertEqual(picture.texts.count("t 3"), 3)
        self.assertIn("shows 4 of 7 trees", picture.words)
        self.assertEqual(self.draw(rows, "--max-trees 6").texts.count("t 3"), 6)

    def test_a_damaged_table_is_refused_with_its_line(self) -> None:
        rows = branches_of(6)
        self.assert_refused([*rows, rows[3]], "line 12: this node has an earlier row too")
        self.assert_refused([*rows[:2], *rows[3:]], "line 4: the table has no row for this node's")
        for change, words in [
            ({"parent": 3}, "the columns node and parent need"),
            ({"node": 2.5}, "the columns node and parent need"),
            ({"node": "1e300"}, "the columns node and parent need"),
            ({"age": ""}, "this row's age or length is missing"),
            ({"age": -1}, "this row's age or length is missing"),
        ]:
            self.assert_refused([*rows[:2], rows[2] | change, *rows[3:]], f"line 4: {words}")
        self.assert_refused([row | {"lambda": "fast"} for row in rows], "is not a number")
        for row in rows:
            del row["parent"]
        self.assert_refused(rows, "without the column parent. Run shifts with --rows branches")
        self.assert_refused([about(6)], "traits with --rows nodes")

    def test_odd_numbers_and_names_leave_a_sound_figure(self) -> None:
        rows = branches_of(6)
        for row, rate in zip(rows, ("", 0, -1, "1e300", "1e-99", "1e99"), strict=False):
            row |= {"lambda": rate, "support": rate, "ratio": rate}
        rows[1]["branch"], rows[3]["branch"] = "<script>&", "a,b"
        picture = self.draw(rows)
        self.assertLessEqual({"<script>&", "a,b"}, set(picture.texts))
        self.assertIn("has no rate in the table", picture.words)
        self.draw([row | {"age": 0, "length": 0} for row in branches_of(6)])


def states_of(tips: int, chance: Callable[[Row], float]) -> list[Row]:
    return [
        row | {"trait": "<diet>", "state": state, "probability": probability}
        for row in nodes_of(tips)
        for state, probability in [("meat", 1 - chance(row)), ("fruit", chance(row))]
    ]


class Traits(Figures):
    def test_a_branch_has_the_colour_of_a_state_only_if_that_is_probable(self) -> None:
        picture = self.draw(
            states_of(8, lambda row: int(row["first"] < 2) if row["tips"] < 4 else 0.4)
        )
        counts = {colour: path.count("M") for colour, path in strokes_of(picture).items()}
        self.assertEqual(counts, {UNSURE: 2, BLUE: 3, ORANGE: 9})
        self.assertEqual(len(list(picture.root.iter(f"{SVG}circle"))), 15)
        self.assertEqual(sum("A" in path for path in picture.paths(fill=BLUE)), 3)
        self.assertIn("Ancestral states of the trait <diet>\nfruit\nmeat\n", picture.words)
        self.assertNotIn("<circle", self.draw(states_of(200, lambda row: 1)).svg)

    def test_states_that_cannot_be_one_trait_are_refused(self) -> None:
        rows = states_of(4, lambda row: 0.5)
        self.assert_refused([*rows, rows[0]], "this node has an earlier row too")
        self.assert_refused([*rows, rows[0] | {"trait": "size"}], "of another trait")
        self.assert_refused([rows[0] | {"probability": 2}, *rows[1:]], "probability from 0 to 1")
        self.assert_refused([rows[0] | {"state": i} for i in range(9)], "one more than")
        self.assert_refused(rows[:2], "no branch to draw")

    def test_each_state_has_its_rates_and_the_ratio_is_set_against_1(self) -> None:
        rows = [
            about(9)
            | {"trait": "diet", "dependent": 0.25, "state": state, "parameter": parameter}
            | {"estimate": estimate, "lower": estimate / 2, "upper": 2 * estimate}
            for state, parameter, estimate in [
                ("fruit", "lambda", 0.1),
                ("fruit", "q_to_meat", 0.01),
                ("meat", "lambda", 0.3),
                ("meat", "lambda_ratio", 3),
            ]
        ]
        picture = self.draw(rows)
        for words in ("depend on this trait is 0.250", "change to meat", "per lineage per Myr"):
            self.assertIn(words, picture.words)
        self.assertEqual([len(picture.paths(fill=colour)) for colour in (BLUE, ORANGE)], [2, 2])
        (line,) = picture.paths(stroke="#999999", **{"stroke-dasharray": "5 3"})
        self.assertAlmostEqual(float(line[1:].split()[0]), picture.tick("1"), delta=0.11)


class TipsAndModels(Figures):
    def tips(self, count: int) -> list[Row]:
        return [
            about(count)
            | {"tip": f"t_{tip}", "parameter": parameter}
            | {"estimate": 1 + tip % 3, "lower": 0.5, "upper": 4}
            for parameter in ("lambda", "net")
            for tip in range(count)
        ]

    def test_a_tip_has_one_line_wherever_its_rows_are(self) -> None:
        picture = self.draw(self.tips(3)[:3])
        (points,) = picture.paths(stroke=BLUE)
        for x, label in zip(re.findall(r"M([\d.]+)", points)[1:], "123", strict=True):
            self.assertAlmostEqual(float(x), picture.tick(label), delta=0.11)
        picture = self.draw(self.tips(3))
        self.assertEqual([t for t in picture.texts if t.startswith("t ")], ["t 0", "t 1", "t 2"])
        self.assertEqual(len(picture.paths(stroke=BLUE)), 2)
        self.assertIn("one in every 3 of the 1000 tips", self.draw(self.tips(1000)).words)
        self.assert_refused([self.tips(1)[0] | {"parameter": "K"}], "must be lambda, mu or net")

    def test_models_have_their_probabilities_and_the_checks_of_their_average(self) -> None:
        for p, verdict in [(0.5, "is not rejected"), (0.025, "is rejected")]:
            picture = self.draw(
                [
                    about(9)
                    | {"model": model, "probability": chance, "parameter": "lambda", "estimate": 1}
                    | {"adequacy_timing": 0.3, "adequacy_shape": p}
                    for model, chance in [("uniform", 0.125), ("jumps", 0.875)]
                ]
            )
            self.assertIn("uniform\n0.125\njumps\n0.875", picture.words)
            self.assertIn(f"{verdict} by its checks (timing p = 0.3, shape p = {p})", picture.words)


if __name__ == "__main__":
    unittest.main()
