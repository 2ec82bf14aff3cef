"""Finding the captions of images, tables and Python's output."""

import re
from collections.abc import Collection
from itertools import pairwise

from builder.prose.blocks import CAPTION
from builder.prose.nodes import Caption, Node
from builder.prose.placing import ALONE
from builder.prose.syntax import trailing_attributes

_IMAGE = re.compile(r"(?s)!\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]\([^\n]*\)")


def attach_captions(containers: list[Node], blocks: Collection[str]) -> None:
    """A caption is a `: paragraph` after its subject. An image with an id takes its own words as one."""

    def takes_one(node: Node) -> bool:
        if node.kind != "paragraph":
            return node.kind == "table"
        name = ALONE.fullmatch(node.text)
        return name[1] in blocks if name else bool(_IMAGE.fullmatch(trailing_attributes(node.text)[0]))

    for node in containers:
        if node.kind == "paragraph" and node.text.startswith("!["):
            text, given = trailing_attributes(node.text)
            if "id" in given and (image := _IMAGE.fullmatch(text)):
                node.caption = Caption(image[1], node.line, given["id"])
                node.lines = (text + node.text[len(text) :].replace(f"#{given['id']}", ".captioned")).split(
                    "\n"
                )
        for subject, after in pairwise(node.children):
            if after.kind == "paragraph" and (opening := CAPTION.match(after.text)) and takes_one(subject):
                text, given = trailing_attributes(after.text[opening.end() :])
                subject.caption = Caption(text, after.line, given.get("id", ""), given.get("alt", ""))
                after.lines = []
