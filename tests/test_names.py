import ast
from collections import Counter

from tests.driving import ROOT


def test_no_two_classes_share_a_name():
    files = [file for package in ("game", "modes") for file in (ROOT / package).rglob("*.py")]
    trees = [ast.parse(file.read_text("utf-8")) for file in files]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
