"""The part of Discord's client that checks what a person enters and turns it into interaction data."""

from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import ComponentType

from standin.errors import Impossible
from standin.messages import walk
from standin.world import Attachments, Channel, File, Json, Role, User

_ACCEPTS: dict[int, tuple[type, ...]] = {
    OptionType.string.value: (str,),
    OptionType.integer.value: (int,),
    OptionType.boolean.value: (bool,),
    OptionType.user.value: (User,),
    OptionType.channel.value: (Channel,),
    OptionType.role.value: (Role,),
    OptionType.mentionable.value: (User, Role),
    OptionType.number.value: (int, float),
    OptionType.attachment.value: (File,),
}
_BRANCHES = {OptionType.subcommand.value, OptionType.subcommand_group.value}


class Entry:
    """One person's input in one channel, with the users, roles, channels and files that it mentions."""

    def __init__(self, user: User, channel: Channel, attachments: Attachments) -> None:
        self._user, self._channel, self._attachments = user, channel, attachments
        self._resolved: dict[str, Json] = {}

    def command(self, tree: dict[str, Json], name: str, values: Json, focused: str | None = None) -> Json:
        """A slash command, or with `focused` a request for that option's suggestions."""
        top, *rest = name.split()
        if top not in tree:
            raise Impossible(f"The bot has synced no /{top}.")
        command = tree[top]
        self._check_offered(command)
        # A trailing underscore lets Python pass `as` and `with`.
        values = {key.removesuffix("_"): value for key, value in values.items()}
        options = self._descend(command, rest, values, focused and focused.removesuffix("_"))
        data = {"id": command["id"], "name": top, "type": command["type"], "options": options}
        return data if focused else self._with_resolved(data)

    def selection(self, select: Json, picks: tuple[Any, ...]) -> Json:
        values = [self._pick(select, pick) for pick in picks]
        if not select.get("min_values", 1) <= len(values) <= select.get("max_values", 1):
            raise Impossible(f"The select does not take {len(values)} values.")
        data = {"custom_id": select["custom_id"], "component_type": select["type"], "values": values}
        return self._with_resolved(data)

    def form(self, modal: Json, values: Json) -> Json:
        """A submitted modal. `values` is keyed by the start of each label; the rest keep their defaults."""
        unused = dict(values)
        rows = []
        for row in modal["components"]:
            if row["type"] == ComponentType.label.value:
                field = self._field(row["component"], row["label"], unused)
                rows.append({"type": row["type"], "component": field})
            elif row["type"] == ComponentType.action_row.value:
                fields = [self._field(field, field["label"], unused) for field in row["components"]]
                rows.append({"type": row["type"], "components": fields})
        if unused:
            raise Impossible(f"The form has no field labelled {', '.join(unused)}.")
        return self._with_resolved({"custom_id": modal["custom_id"], "components": rows})

    def _check_offered(self, command: Json) -> None:
        guild, name = self._channel.guild, command["name"]
        if (0 if guild else 1) not in (command.get("contexts") or (0, 1)):
            raise Impossible(f"/{name} is not offered in this kind of channel.")
        if guild and not guild.installed and 1 not in (command.get("integration_types") or ()):
            raise Impossible(f"/{name} is not offered to user installs.")
        needed = int(command.get("default_member_permissions") or 0)
        if guild and needed & ~guild.permissions(self._user):
            raise Impossible(f"/{name} is hidden from {self._user.name}.")

    def _descend(self, node: Json, path: list[str], values: Json, focused: str | None) -> list[Json]:
        declared = {option["name"]: option for option in node.get("options", ())}
        if path:
            branch = declared.get(path[0])
            if branch is None or branch["type"] not in _BRANCHES:
                raise Impossible(f"`{node['name']}` has no subcommand `{path[0]}`.")
            options = self._descend(branch, path[1:], values, focused)
            return [{"name": branch["name"], "type": branch["type"], "options": options}]
        if any(option["type"] in _BRANCHES for option in declared.values()):
            raise Impossible(f"`{node['name']}` needs a subcommand.")
        if unknown := values.keys() - declared.keys():
            raise Impossible(f"`{node['name']}` has no option {', '.join(sorted(unknown))}.")
        if focused and not declared[focused].get("autocomplete"):
            raise Impossible(f"`{focused}` has no autocomplete.")
        missing = [name for name, option in declared.items() if option.get("required") and name not in values]
        if missing and not focused:
            raise Impossible(f"`{node['name']}` needs {', '.join(missing)}.")
        return [self._option(declared[name], value, name == focused) for name, value in values.items()]

    def _option(self, option: Json, value: Any, focused: bool) -> Json:
        typed = {"name": option["name"], "type": option["type"]}
        if focused:
            return typed | {"value": value, "focused": True}
        if type(value) not in _ACCEPTS[option["type"]] or not _within_bounds(option, value):
            raise Impossible(f"`{option['name']}` does not take {value!r}.")
        if choices := option.get("choices"):
            value = _offered(choices, "name", value)
        return typed | {"value": self._mention(value)}

    def _field(self, field: Json, label: str, unused: Json) -> Json:
        key = next((key for key in unused if label.startswith(key)), None)
        given = None if key is None else unused.pop(key)
        submitted = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == ComponentType.checkbox.value:
            return submitted | {"value": field.get("default", False) if given is None else given}
        if field["type"] == ComponentType.text_input.value:
            entered = (field.get("value") or "") if given is None else given
            if entered and not _within_bounds(field, entered):
                raise Impossible(f"{label!r} does not take {len(entered)} characters.")
            submitted["value"] = entered
        else:
            if given is None:
                given = [option["value"] for option in walk(field.get("options")) if option.get("default")]
            entered = [self._pick(field, pick) for pick in (given if isinstance(given, list) else [given])]
            if field["type"] == ComponentType.radio_group.value:
                submitted["value"] = next(iter(entered), None)
            else:
                submitted["values"] = entered
        if not entered and field.get("required", True):
            raise Impossible(f"{label!r} must be filled in.")
        return submitted

    def _pick(self, control: Json, pick: Any) -> Any:
        return _offered(control["options"], "label", pick) if "options" in control else self._mention(pick)

    def _mention(self, value: Any) -> Any:
        """Plain values travel as they are; anything else as an id, with its details under `resolved`."""
        match value:
            case User():
                details = {"users": value.json()}
                if guild := self._channel.guild:
                    details["members"] = guild.member_json(value, self._channel.permissions(value))
                    del details["members"]["user"]
            case Role():
                details = {"roles": value.json()}
            case Channel():
                details = {"channels": value.partial_json() | {"permissions": str(value.permissions(self._user))}}
            case File():
                details = {"attachments": self._attachments.publish(value)}
            case _:
                return value
        for kind, detail in details.items():
            self._resolved.setdefault(kind, {})[str(value.id)] = detail
        return str(value.id)

    def _with_resolved(self, data: Json) -> Json:
        return data | {"resolved": self._resolved} if self._resolved else data


def _offered(choices: list[Json], caption: str, wanted: Any) -> Any:
    for choice in choices:
        if wanted in (choice["value"], choice[caption]):
            return choice["value"]
    raise Impossible(f"{wanted!r} is not one of {[choice[caption] for choice in choices]}.")


def _within_bounds(field: Json, value: Any) -> bool:
    measure, size = ("length", len(value)) if isinstance(value, str) else ("value", value)
    low, high = field.get(f"min_{measure}"), field.get(f"max_{measure}")
    return (low is None or size >= low) and (high is None or size <= high)
