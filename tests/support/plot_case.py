"""What the tests of `phylonn plot` share."""

import csv
import itertools
import re
from xml.etree import ElementTree

from command_case import CommandCase
from page_reading import SVG


def write_rows(rows, path="rows.csv", **dialect):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


class Picture:
    def __init__(self, svg):
        self.svg = svg
        self.root = ElementTree.fromstring(svg)
        self.texts = [text.text or "" for text in self.root.iter(f"{SVG}text")]
        self.words = "\n".join(self.texts)

    def paths(self, **attributes):
        return [
            path.get("d")
            for path in self.root.iter(f"{SVG}path")
            if attributes.items() <= path.attrib.items()
        ]

    def tick(self, label):
        (text,) = (text for text in self.root.iter(f"{SVG}text") if text.text == label)
        return float(text.get("x"))

    def boxes(self):
        """Give the box of each level line of text, if a letter is half as wide as it is high."""
        for text in self.root.iter(f"{SVG}text"):
            if text.text and "transform" not in text.attrib:
                size, x, y = (float(text.get(name)) for name in ("font-size", "x", "y"))
                width = size * len(text.text) / 2
                left = x - width * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
                yield left, left + width, y - 0.75 * size, y + 0.2 * size, text.text


def start_of(path):
    return float(re.match(r"M([\d.]+)", path)[1])


class PlotCase(CommandCase):
    def plot(self, arguments="rows.csv"):
        picture = Picture(self.run_command(f"plot {arguments}").stdout)
        self.assertNotRegex(picture.svg, r"(?i)[\d\"M -](nan|inf)[\d\"A-Z -]")
        boxes = list(picture.boxes())
        width, height = (float(picture.root.get(name)) for name in ("width", "height"))
        for left, right, top, bottom, text in boxes:
            self.assertTrue(left >= 0 and right <= width and top >= 0 and bottom <= height, text)
        for a, b in itertools.combinations(boxes, 2):
            self.assertFalse(a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3], (a, b))
        return picture
