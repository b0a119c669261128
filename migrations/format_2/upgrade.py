"""One campaign's records and entries, from format 1 to format 2."""

from typing import Any

from migrations.format_2 import events, fights, sentences
from migrations.format_2.sentences import Json
from rules.belongings import itemised
from rules.wfrp2e.stored import resolved

_OF_EVERY_REQUEST = ("id", "by", "channel", "visibility", "round", "closed")
_OF_EACH_FORM = {
    "test": ("ask_gm",),
    "call": ("needed", "rerolled", "due", "overdue"),
    "contest": ("decision", "winner", "stalemate", "rerolls"),
    "attack": (),
}
_FOR_A_CHARACTER = ("appearance", "habits", "lastattack")


class Upgrade:
    """Show it all of a campaign with `learn`, and then convert each part with `line`.

    Both take an archive's lines: `{"record": …}`, `{"entry": …}`, or `{"former": …}` for a change to a character.
    The first pass is needed because format 1 did not say who wrote a note, which erasure now goes by.
    """

    def __init__(self) -> None:
        self._characters: dict[int, Json] = {}
        self._gone: dict[int, Json] = {}
        """Each character as it was deleted, or else as its first owner got it. Some may still exist."""
        self._attacks: set[int] = set()
        self._extra_defences: set[int] = set()
        """The cards on which one was paid for."""
        self._fighting: set[int] = set()
        self._scenes: list[Json] = []
        """When each scene after the first began, and when its day did."""
        self._causes: dict[int, dict[str, int]] = {}
        """By character and then by subject, the last test that can have left them a condition."""
        self._call_channels: dict[int, int] = {}
        self._note_writers: dict[int, int] = {}
        """By card."""
        self._difficulty_setters: dict[str, int] = {}
        """By the reason that they gave."""
        self._correctors: dict[tuple[int, str], int] = {}
        """By card and reason."""
        self._early_correctors: dict[tuple[int, int], int] = {}
        """By card and character, since a correction before the die logged no reason."""

    def learn(self, line: Json) -> None:
        """Take note of what other lines will need from this one."""
        if record := line.get("record"):
            if record["record"] == "character":
                self._characters[record["id"]] = record
            if record["record"] == "fight" and not record.get("ended"):
                self._fighting = {each["who"].get("character", 0) for each in record["fighters"]}
            if record["record"] == "request" and record.get("note"):
                self._note_writers[record["id"]] = record["by"]
        elif change := line.get("former"):
            self._learn_change(change["before"], change["after"])
        else:
            self._learn_entry(line["entry"])

    def _learn_change(self, before: Json | None, after: Json | None) -> None:
        if after and after["record"] == "character" and after.get("owner"):
            # Undoing a creation left no image of its own, so a character can be gone without a deletion.
            self._gone.setdefault(after["id"], after)
        elif not after and before and before["record"] == "character":
            self._gone[before["id"]] = before

    def _learn_entry(self, entry: Json) -> None:
        content, card, user = entry["content"], entry["card"], entry["user"]
        kind, note = content.get("kind"), content.get("note")
        if kind == "attack":
            self._attacks.add(card)
        elif kind == "spend" and content["subject"] == "Fortune":
            self._extra_defences.add(card)
        elif kind == "advance" and content["subject"] != "round" and not entry.get("undone"):
            day = {"day_began": entry["id"]} if content["subject"] == "day" else {}
            self._scenes.append((self._scenes[-1] if self._scenes else {}) | {"began": entry["id"]} | day)
        elif kind == "call":
            self._call_channels[card] = entry["channel"]
        elif kind == "difficulty" and note:
            self._difficulty_setters[note] = user
        elif kind == "correct":
            self._early_correctors[card, content["about"][0].get("character", 0)] = user
        elif content.get("cause") == "correction":
            self._correctors[card, content["remarks"][0].partition(": ")[2]] = user
        if content["type"] == "roll" and not content.get("replaces"):
            subject = "Parry" if note == "Parry" else content["result"]["target"]["subject"]
            if subject in fights.LEFT_BY.values():
                cause = card if card in self._attacks else entry["id"]
                self._causes.setdefault(content["who"].get("character", 0), {})[subject] = cause
        if note and entry["action"] == card:
            self._note_writers.setdefault(card, user)

    def new_records(self) -> list[Json]:
        """One for each player's character that is gone, which format 1 kept only among undo's images."""
        return [
            {"record": "departed", "id": id_, "sheet": _sheet(each["sheet"]), "owner": each["owner"]}
            for id_, each in sorted(self._gone.items())
            if each.get("owner") and id_ not in self._characters
        ]

    def line(self, line: Json) -> Json | None:
        """A line in format 2, or None if that has no use for it."""
        if record := line.get("record"):
            left_behind = record["record"] in _FOR_A_CHARACTER and record["id"] not in self._characters
            return None if left_behind else line | {"record": self.record(record)}
        return None if "former" in line else line | {"entry": self.entry(line["entry"])}

    # Records

    def record(self, old: Json) -> Json:
        """A record, or one of undo's images of it."""
        match old["record"]:
            case "request":
                return self._request(old)
            case "draft":
                sheets = [_sheet(each) for each in old["sheets"]]
                return _without(old, "replaces") | {"sheets": sheets, "updates": self._updates(old)}
            case "fight":
                return fights.fight(old, [each | {"who": _who(each["who"])} for each in old["fighters"]])
            case "scene" if 0 < old.get("number", 0) <= len(self._scenes):
                return {**old, **self._scenes[old["number"] - 1]}
            case "status":
                return fights.status(old, self._causes.get(old["id"], {}), fighting=old["id"] in self._fighting)
            case "setdifficulty" if reason := old.get("reason"):
                return old | {"reason": _note(reason, self._difficulty_setters.get(reason, 0))}
            case "campaign" if old["name"] == "Default campaign":
                return old | {"name": ""}
            case "character" if old["sheet"]["name"] == "Erased character" and len(old["sheet"]) == 2:
                return old | {"sheet": old["sheet"] | {"name": "███"}}
            case "character":
                return old | {"sheet": _sheet(old["sheet"])} | self._original(old)
        return old

    def _original(self, character: Json) -> Json:
        """The NPC that a fight's copy was made from, which format 1 told by its name alone."""
        name = character["sheet"]["name"].rpartition(" ")[0]
        npcs = self._characters.values() if character.get("extra") else ()
        return next(({"original": each["id"]} for each in npcs if each["sheet"]["name"] == name), {})

    def _updates(self, draft: Json) -> Json:
        """The characters that a preview updates, which format 1 looked for again on Save."""
        if id_ := draft.get("replaces"):
            deleted = {"record": "character", "id": id_, "sheet": draft["sheets"][0]}
            return {"0": self.record(self._characters.get(id_, deleted))}
        for_player = draft.get("owner", 0) not in (0, draft["user"])
        named = {
            each["sheet"]["name"].casefold(): each
            for each in self._characters.values()
            if each.get("npc") == draft.get("npc") and (not for_player or each.get("owner") == draft["owner"])
        }
        found = (named.get(sheet["name"].casefold()) for sheet in draft["sheets"])
        return {str(place): self.record(each) for place, each in enumerate(found) if each}

    def _request(self, old: Json) -> Json:
        new = {"record": old["form"]}
        new |= {key: old[key] for key in (*_OF_EVERY_REQUEST, *_OF_EACH_FORM[old["form"]]) if key in old}
        new["seats"] = [self._seat(each, old["id"]) for each in old["seats"]]
        if "note" in old:
            new["note"] = _note(old["note"], old["by"])
        if "effects" in old:
            new["effects"] = [each | {"who": _who(each["who"])} for each in old["effects"]]
        if "patient" in old:
            new["patient"] = _who(old["patient"])
            new["dice"] = (
                {"healing": healed}
                if (healed := [each["amount"] for each in new.get("effects", ()) if each["amount"]])
                else {}
            )
        if "blow" in old:
            attacker = self._characters.get(new["seats"][0]["who"].get("character", 0), {}).get("sheet", {})
            effects, paid = new.pop("effects", []), old["id"] in self._extra_defences
            blow = fights.blow(old["id"], _blow(old["blow"]), new["seats"], effects, attacker, paid=paid)
            new |= {"blows": [blow], "repeated": old["blow"].get("repeated", False)}
        return new

    def _seat(self, old: Json, card: int) -> Json:
        attempt = _with_terms(old["attempt"], "extras")
        new = old | {"who": _who(old["who"]), "attempt": attempt, "target": _target(old["target"])}
        if "second" in attempt and "second" in new["target"]:
            new["target"] |= {"subject": attempt["subject"], "second": attempt["second"]}
        if "roll" in old:
            new["roll"] = self._roll(old["roll"], card)
            new["began"] = old["roll"].get("replaces") or old["roll"]["id"]
        if "gate" in old:
            new["gate"] = _result(old["gate"])
        if "stopped" in old:
            new["stopped"] = sentences.stop(old["stopped"])
        return new | self._remarks(old, card)

    # Entries

    def entry(self, old: Json) -> Json:
        """An entry. What a deadline rolled had no channel, and gets that of its call."""
        channel = old["channel"] or self._call_channels.get(old["card"], 0)
        return old | {"channel": channel, "content": self._content(old)}

    def _content(self, entry: Json) -> Json:
        old: Json = entry["content"]
        note = {"note": _note(old["note"], entry["user"])} if "note" in old else {}
        match old["type"]:
            case "roll":
                return self._roll(old, entry["card"])
            case "contest":
                return _without(old, "sides") | {"about": [_who(each) for each in old["sides"]]}
            case "plaindice":
                return old | {"who": _who(old["who"])} | note
            case "spell":
                return old | {"who": _who(old["who"]), "casting": _casting(old["casting"])} | note
        about = {"about": [_who(each) for each in old["about"]]} if "about" in old else {}
        return events.fields(old) | about | ({} if old["kind"] == "spend" else note)

    def _roll(self, old: Json, card: int) -> Json:
        new = _without(old, "note") | {"who": _who(old["who"]), "result": _result(old["result"])}
        if card in self._attacks and old.get("note") in sentences.PURPOSES:
            new["purpose"] = sentences.PURPOSES[old["note"]]
        elif "note" in old:  # A roll repeats its card's note, whoever tapped Roll.
            new["note"] = _note(old["note"], self._note_writers.get(card, 0))
        return new | self._remarks(old, card)

    def _remarks(self, old: Json, card: int) -> Json:
        def with_reason(type_: str, reason: str) -> Json:
            seat = card, old["who"].get("character", 0)
            corrector = self._correctors.get((card, reason)) or self._early_correctors.get(seat, 0)
            by = corrector if type_ == "corrected" else self._difficulty_setters.get(reason, 0)
            return {"type": type_} | ({"reason": _note(reason, by)} if reason else {})

        return {"remarks": [sentences.remark(each, with_reason) for each in old["remarks"]]} if "remarks" in old else {}


def _without(old: Json, key: str) -> Json:
    return {name: value for name, value in old.items() if name != key}


def _sheet(old: Json) -> Json:
    return itemised(resolved(old) if old["system"] == "wfrp2e" else old)


def _note(text: str, by: int) -> Json:
    return {"text": text, "by": by}


def _who(old: Json) -> Json:
    if old["name"] == "Erased character" and "character" in old:
        return {"character": old["character"], "erased": True}
    if old == {"name": "Erased user"}:
        return {"erased": True}
    return {} if old == {"name": "Opponent"} else old


def _with_terms(old: Json, key: str = "terms") -> Json:
    return old | {key: [sentences.term(each) for each in old[key]]} if key in old else old


def _target(old: Json) -> Json:
    new = _with_terms(old)
    first: list[Any] = new["terms"][0] if new["terms"] else ["no skill"]
    # Only Chaos Fantasy's d10 skills can be combined. One that was rolled alone and trained has a term of its name.
    if " with " in new["subject"] and new["sides"] == 10 and first[0] in ("lower skill", "no skill"):
        new["subject"], new["second"] = sentences.skills(new["subject"], "".join(first[2:3]))
    return new


def _result(old: Json) -> Json:
    return old | {"target": _target(old["target"])}


def _casting(old: Json) -> Json:
    backlash = [each | {"table": sentences.BACKLASH_TABLES[each["table"]]} for each in old.get("backlash", ())]
    return _with_terms(old) | {"backlash": backlash}


def _blow(old: Json) -> Json:
    new = _with_terms(_without(old, "fury"), "protection")
    new["attack"] = old["attack"] | {"weapon": _without(old["attack"]["weapon"], "aliases")}
    if "damage" in old:
        new["damage"] = _with_terms(old["damage"])
    if "fury" in old:
        new["second_test"] = _result(old["fury"])
    return new
