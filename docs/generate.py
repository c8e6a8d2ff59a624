"""Writes the reference that follows from the code: topics.md, settings.md and schemas/. Run `make reference`."""

import json
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from touchline.bus.topics import NO_MATCH, TOPICS, Topic
from touchline.messages.status import Status
from touchline_cli.main import COMMANDS, build

DOCS = Path(__file__).parent
GENERATED = "<!-- Made by `make reference`. Edit the code, not this page. -->"
TOPICS_INTRODUCTION = """\
Every payload is one JSON object. Our team attacks towards +x, whichever side it has on the server. Readers ignore
fields that they do not know, and a field with a default may be left out. Every message may carry `schema_version`,
which is 1; any other value is refused with an error. Limits and recovery are in [swapping](swapping.md).
"""
SETTINGS_INTRODUCTION = """\
Every option is also a variable: `--coach-port` is `TOUCHLINE_COACH_PORT`. The option wins. An option means the same in
every command that has it. A switch has a `--no-` form where its default is on.
"""


def pages() -> dict[Path, str]:
    schemas = {
        DOCS / "schemas" / f"{topic.name}.json": json.dumps(topic.schema.model_json_schema(), indent=1) + "\n"
        for topic in TOPICS
    }
    return schemas | {DOCS / "topics.md": _topics_page(), DOCS / "settings.md": _settings_page()}


def _topics_page() -> str:
    lines = [GENERATED, "# Topics", "", TOPICS_INTRODUCTION, "| Topic | Owner | QoS | Retained |", "|---|---|---|---|"]
    lines += [
        f"| [`{_path(topic)}`](#{topic.name}) | {topic.owner} | {topic.qos} | {'yes' if topic.retained else 'no'} |"
        for topic in TOPICS
    ]
    parts: dict[str, Any] = {}
    for topic in TOPICS:
        schema = topic.schema.model_json_schema()
        parts |= schema.get("$defs", {})
        lines += ["", f"## {topic.name}", "", f"[JSON Schema](schemas/{topic.name}.json)", *_fields(schema)]
    lines += ["", "## Parts"]
    for name, schema in sorted(parts.items()):
        if "properties" in schema:
            lines += ["", f"### {name}", *_fields(schema)]
    return "\n".join(lines) + "\n"


def _path(topic: Topic) -> str:
    return topic.path(NO_MATCH if topic.schema is Status else "<match>", "<instance>")


def _fields(schema: dict[str, Any]) -> list[str]:
    rows = [
        f"| `{name}`{' (required)' if name in schema.get('required', ()) else ''} | {_type(field)} | "
        f"{_cell(field.get('description', ''))} |"
        for name, field in schema["properties"].items()
        if name != "schema_version"
    ]
    description = ["", schema["description"]] if "description" in schema else []
    return [*description, "", "| Field | Type | Meaning |", "|---|---|---|", *rows]


def _type(field: dict[str, Any]) -> str:
    if "$ref" in field:
        name = field["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in field:
        return " or ".join(map(_type, field["anyOf"]))
    if "enum" in field:
        return ", ".join(f"`{value}`" for value in field["enum"])
    if "prefixItems" in field:
        return f"[{', '.join(map(_type, field['prefixItems']))}]"
    if "items" in field:
        return f"list of {_type(field['items'])}"
    if isinstance(field.get("additionalProperties"), dict):
        return f"map to {_type(field['additionalProperties'])}"
    return str(field.get("type", "any"))


def _settings_page() -> str:
    users: dict[tuple[str, str, str], list[str]] = {}
    for name, command in _leaves(build(list(COMMANDS)), ()):
        for option in command.params:
            if flags := [flag for flag in option.opts if flag.startswith("--")]:
                users.setdefault((flags[0], _meaning(option), _default(option)), []).append(name)
    rows = [
        f"| `{flag}` | {meaning} | {default} | {', '.join(commands)} |"
        for (flag, meaning, default), commands in sorted(users.items())
    ]
    header = ["| Option | Meaning | Default | Commands |", "|---|---|---|---|"]
    return "\n".join([GENERATED, "# Settings", "", SETTINGS_INTRODUCTION, *header, *rows]) + "\n"


def _leaves(command: Any, path: tuple[str, ...]) -> list[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        return [(" ".join(path), command)]
    return [leaf for name, below in command.commands.items() for leaf in _leaves(below, (*path, name))]


def _meaning(option: Any) -> str:
    annotation = option.type_descriptor.annotation
    choices = get_args(annotation) if get_origin(annotation) is Literal else ()
    listed = ", ".join(f"`{choice}`" for choice in choices)
    return _cell(option.help or "") + (f" One of {listed}." if choices else "")


def _default(option: Any) -> str:
    if option.required:
        return "required"
    if isinstance(option.default, Path) and option.default.is_absolute():
        return "the user's data folder"
    if isinstance(option.default, bool):
        return "on" if option.default else "off"
    return "" if option.default in (None, [], ()) else f"`{option.default}`"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


if __name__ == "__main__":
    for page, content in pages().items():
        page.parent.mkdir(exist_ok=True)
        page.write_text(content, encoding="utf-8")
