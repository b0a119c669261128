"""Every message is whole, has its values, and is in the catalogues' template."""

import ast
from string import Formatter

from tools import messages


def test_each_message_is_one_literal_with_exactly_its_values():
    faults = []
    for file, function, call in messages.calls():
        if any(isinstance(each, ast.JoinedStr | ast.BinOp | ast.IfExp) for each in call.args[:1]):
            faults.append(f"{file}:{call.lineno} is put together from pieces")
        english = messages.english_of(function, call)
        wanted = {name for text in english for _, name, _, _ in Formatter().parse(text) if name}
        given = {each.arg for each in call.keywords}
        # A message without values may be one of a table, which gets them later.
        later = function == "Message" and not given
        if english and not later and None not in given and wanted - {"count"} != given - {"count"}:
            faults.append(f"{file}:{call.lineno} wants {sorted(wanted)}")
    assert faults == []


def test_the_template_is_up_to_date():
    assert messages.template() == messages.TEMPLATE.read_bytes(), "Run make words."
