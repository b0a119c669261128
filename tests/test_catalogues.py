"""Each language's catalogue is complete and fits Discord, and `make words` keeps it in line with the template."""

import ast
import re
import shutil
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter

import pytest
from discord import app_commands

from rules.language.catalogues import FOLDER, TEMPLATE
from tools import catalogues, messages

ROOM = 15
"""Characters left for each value in a label."""
LABELS = {"Form": (0, 45), "Box": (1, 45), "Blank": (1, 45), "Button": (0, 80), "button": (0, 80), "_button": (2, 80)}
"""For each maker of a control, which of its arguments is the label, and Discord's limit for that."""
read = cache(catalogues.read)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


@cache
def command_pattern():
    """Matches a command's name, or an option's name where a value follows it."""
    commands = list(messages.commands())
    names = sorted((each.qualified_name for each in commands), key=len, reverse=True)
    leaves = [each for each in commands if isinstance(each, app_commands.Command)]
    options = {option.display_name for each in leaves for option in each.parameters}
    return re.compile(rf"(?<![\w}}])/(?:{'|'.join(names)})\b|\b(?:{'|'.join(options)}):(?=[\w+@{{-])")


def messages_in(expression, scopes, followed=()):
    """The English in an expression, and in what its variables were given in these scopes."""
    if isinstance(expression, ast.Call) and getattr(expression.func, "id", "") in messages.ENGLISH_ARGUMENTS:
        yield from messages.english_of(expression.func.id, expression)[:1]
    elif isinstance(expression, ast.Name) and expression.id not in followed:
        for node in scopes:
            if isinstance(node, ast.Assign | ast.comprehension):
                target, value = (
                    (node.targets[0], node.value) if isinstance(node, ast.Assign) else (node.target, node.iter)
                )
                if expression.id in [getattr(each, "id", "") for each in ast.walk(target)]:
                    yield from messages_in(value, scopes, (*followed, expression.id))
    else:
        for child in ast.iter_child_nodes(expression):
            yield from messages_in(child, scopes, followed)


@cache
def limits():
    """Pairs of a message and a length that it has to keep within."""
    found = {(each, 100) for each in messages.descriptions()}
    for _, module in messages.modules():
        for statement in module.body:
            nodes = list(ast.walk(statement))
            for call in nodes:
                if isinstance(call, ast.Call) and (label := LABELS.get(getattr(call.func, "id", ""))):
                    position, limit = label
                    for argument in call.args[position : position + 1]:
                        found |= {(each, limit) for each in messages_in(argument, [*module.body, *nodes])}
    return found


def faults(catalogue, template):
    """What is wrong with a catalogue, as pairs of a fault and the English."""
    wanted, held = ({(each.context, each.id): each for each in source if each.id} for source in (template, catalogue))
    yield from (("missing", english) for _, english in wanted.keys() - held.keys())
    yield from (("stale", english) for _, english in held.keys() - wanted.keys())
    yield from (("stale", each.id) for each in catalogue.obsolete.values())
    for message in held.values():
        english, translations = forms(message.id)[-1], forms(message.string)
        if message.fuzzy:
            yield "fuzzy", message.id
        if message.pluralizable and any(translations) and sum(map(bool, translations)) != catalogue.num_plurals:
            yield "plural forms", message.id
        elif not all(translations):
            yield "missing", message.id
        optional = placeholders("{count}") if message.pluralizable else set()
        for text in filter(None, translations):
            if placeholders(text) - optional != placeholders(english) - optional:
                yield "placeholders", message.id
            if sorted(command_pattern().findall(text)) != sorted(command_pattern().findall(english)):
                yield "commands", message.id
    for english, limit in limits():
        for text in forms(message.string) if (message := catalogue.get(english)) else ():
            if len(re.sub(r"\{\w+\}", "x" * ROOM, text)) > limit:
                yield f"over {limit}", english


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.po")), ids=lambda file: file.stem)
def test_a_catalogue_has_no_faults(file):
    catalogue = read(file)
    assert catalogue.locale_identifier == file.stem
    assert set(map(c2py(catalogue.plural_expr), range(200))) == set(range(catalogue.num_plurals))
    # Babel drops a form that is beyond the header's count.
    assert f"msgstr[{catalogue.num_plurals}]" not in file.read_text("utf-8")
    found = sorted(map(str, faults(catalogue, read(TEMPLATE))))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Cancel", "", "missing"),
        ("Cancel", "x" * 81, "over 80"),
        ("Add a table", "x" * 46, "over 45"),
        ("{who}: {number}", "{who} and a great many more words {number}", "over 45"),
        (next(messages.descriptions()), "x" * 101, "over 100"),
        ("Delete {name}", "Usuń {imię}", "placeholders"),
        ("Use `/gm call`.", "Użyj `/gm wezwij`.", "commands"),
        ("Add `diff:hard`.", "Dodaj `trudność:hard`.", "commands"),
        (("{count} day", "{count} days"), ("{count} dzień", "{count} dni", ""), "plural forms"),
    ],
)
def test_a_fault_is_found(english, translation, fault):
    catalogue = catalogues.Catalog("pl")
    catalogue.add(english, translation)
    assert (fault, english) in set(faults(catalogue, catalogue))


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.po")), ids=lambda file: file.stem)
def test_a_catalogue_is_as_make_words_leaves_it(file, tmp_path):
    catalogues.update(copy := Path(shutil.copy(file, tmp_path)))
    assert copy.read_bytes() == file.read_bytes(), "Run make words."


def test_a_new_catalogue_is_started_and_then_kept_in_line(tmp_path):
    catalogues.update(file := tmp_path / "cs.po")
    assert catalogues.read(file).num_plurals == 3
    edited = file.read_text("utf-8").replace('msgid "Cancel"\nmsgstr ""', '#, fuzzy\nmsgid "Cancel"\nmsgstr "Zrušit"')
    file.write_text(edited.replace('msgid "Add a table"', 'msgid "Gone"'), "utf-8")
    found = set(faults(catalogues.read(file), read(TEMPLATE)))
    assert {("stale", "Gone"), ("missing", "Add a table"), ("fuzzy", "Cancel")} <= found
    catalogues.update(file)
    assert file.read_text("utf-8") == edited
