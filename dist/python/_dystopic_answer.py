"""Turns whatever an agent returns into values that JSON can hold. answer-data.ts does so for JS."""

from __future__ import annotations

import dataclasses
import json
import math
import sys
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, MappingView, Set
from contextlib import suppress
from enum import Enum
from functools import cached_property
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

TRANSCRIPT_FIELDS = ("messages", "tool_calls", "toolCalls")
WRITTEN_AS_TEXT = (("uuid", "UUID"), ("pathlib", "PurePath"), ("pydantic.networks", "AnyUrl"))

# The main process rejects an answer that is nested more than 100 deep.
DEEPEST = 99
# A limit on values copied more than once. Objects that refer to each other can be reached by a huge
# number of paths.
MOST_REPEATS = 100_000
# Attributes are read to this depth, enough for a call's arguments. Deeper objects become text.
DEEPEST_ATTRIBUTE = 8
# Python refuses to print an integer of over 4,300 digits.
MOST_BITS = 14_000


class NotText(Exception):
    """The agent returned an object in place of text. The message is the name of its type."""


def answer_as_data(reply: object) -> object:
    """Raises only if there is no text, or one of the answer's own fields cannot be read."""
    if not isinstance(reply, Mapping) and not hasattr(reply, "final_response"):
        return text_of(reply)
    data = {}
    for name in ("final_response", "metadata", *TRANSCRIPT_FIELDS):
        value = reply.get(name) if isinstance(reply, Mapping) else getattr(reply, name, None)
        copier = Copier(name in TRANSCRIPT_FIELDS, reply)
        data[name] = text_of(value) if name == "final_response" else copier.copy_field(value)
    return data


def text_of(value: object) -> object:
    """Lists, numbers and records are passed on, for the main process to report as not text."""
    if is_instance(value, "pydantic.root_model", "RootModel"):
        value = vars(value)["root"]
    if value is None or isinstance(value, (str, int, float, list, tuple, Mapping)):
        return Copier(False).copy(value, 1)
    if declared_fields(value) is not None:
        return {}
    raise NotText(type(value).__name__)


class Copier:
    """In a transcript, any object's attributes are read, since they may hold tool calls."""

    def __init__(self, is_transcript: bool, answer: object = None) -> None:
        self.is_transcript = is_transcript
        # The ancestors of the object being copied, for detecting cycles.
        self.ancestors = {id(answer)}
        # Keeping a reference to each object stops its id from being reused.
        self.seen: dict[int, object] = {}
        self.is_repeating = False
        self.repeats = 0

    def copy_field(self, value: object) -> object:
        if (
            not self.is_transcript
            or not isinstance(value, Iterable)
            or isinstance(value, (str, bytes, Mapping))
            # Any Pydantic model can be iterated, which gives its fields.
            or (declared_fields(value) is not None and not isinstance(value, Collection))
        ):
            return self.copy(value, 1)
        # Treat the other messages as ancestors, so that a link to one does not duplicate its calls.
        messages = list(value)
        self.ancestors.update(map(id, [value, *messages]))
        copies = []
        for message in messages:
            self.ancestors.discard(id(message))
            copies.append(self.copy(message, 2))
            self.ancestors.add(id(message))
        return copies

    def copy(self, value: object, depth: int) -> object:
        self.repeats += self.is_repeating
        if isinstance(value, Enum):
            return self.copy(value.value, depth)
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, int):
            return value if value.bit_length() <= MOST_BITS else hex(value)
        if value is None or isinstance(value, str):
            return value
        if id(value) in self.ancestors:
            return "[circular]"
        if depth >= DEEPEST:
            return "[nested too deep]"
        if id(value) in self.seen and self.repeats > MOST_REPEATS:
            return "[repeated]"
        was_repeating = self.is_repeating
        self.is_repeating |= id(value) in self.seen
        self.seen[id(value)] = value
        self.ancestors.add(id(value))
        try:
            return self._copy_object(value, depth)
        except Exception:
            return "[unreadable]"
        finally:
            self.is_repeating = was_repeating
            self.ancestors.discard(id(value))

    def _copy_object(self, value: Any, depth: int) -> object:
        if isinstance(value, (type, ModuleType, FunctionType, MethodType)):
            return str(value)
        if (simpler := simplified(value)) is not value:
            return self.copy(simpler, depth)
        fields = value if isinstance(value, Mapping) else self._fields_of(value, depth)
        if fields is not None:
            return {
                self._key(key, depth): self.copy(item, depth + 1)
                for key, item in list(fields.items())
            }
        if isinstance(value, Iterable) and self._is_list(value):
            return [self.copy(item, depth + 1) for item in list(value)]
        return str(value)

    def _fields_of(self, value: Any, depth: int) -> Mapping[Any, object] | None:
        if not self.is_transcript:
            # A model's own serializers may hide a field, or add one.
            with suppress(Exception):
                return dict(value.model_dump())
            return declared_fields(value)
        # The OpenAI Agents SDK's items hold the whole agent as well as the message.
        if hasattr(type(value), "to_input_item"):
            with suppress(Exception):
                return dict(value.to_input_item())
        fields = declared_fields(value)
        if fields is not None or self._is_list(value):
            return fields
        for method in ("model_dump", "to_dict"):
            with suppress(Exception):
                return dict(getattr(type(value), method)(value))
        return (attributes(value) or None) if depth <= DEEPEST_ATTRIBUTE else None

    def _is_list(self, value: object) -> bool:
        if isinstance(value, (list, tuple, deque, Set, MappingView)):
            return True
        # Pydantic makes an iterator of each field that an SDK declares as Iterable.
        return (
            self.is_transcript
            and isinstance(value, (Collection, Iterator))
            and not isinstance(value, (str, bytes, Mapping))
            and not hasattr(value, "fileno")
        )

    def _key(self, key: object, depth: int) -> str:
        copy = self.copy(key, depth + 1)
        return copy if isinstance(copy, str) else json.dumps(copy)


def simplified(value: Any) -> object:
    """Converts a value that has a usual JSON form, such as a date. Others are unchanged."""
    if isinstance(value, (bytes, bytearray, memoryview)):
        try:
            return bytes(value).decode()
        except UnicodeDecodeError:
            import binascii

            return binascii.b2a_base64(value, newline=False).decode()
    if is_instance(value, "decimal", "Decimal"):
        if not value.is_finite():
            return None
        if value == value.to_integral_value() and value.adjusted() < 100:
            return int(value)
        return float(value) if type(value)(repr(float(value))) == value else str(value)
    if is_instance(value, "datetime", "date", "time"):
        return value.isoformat()
    if is_instance(value, "numpy", "ndarray", "generic") or is_instance(value, "array", "array"):
        plain = value.tolist()
        # NumPy's longdouble has no plain form, and comes back as itself.
        return str(value) if type(plain) is type(value) else plain
    if any(is_instance(value, *each) for each in WRITTEN_AS_TEXT):
        return str(value)
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    if is_instance(value, "pydantic.root_model", "RootModel"):
        return value.root
    if is_instance(value, "google.protobuf.message", "Message"):
        import importlib

        return importlib.import_module("google.protobuf.json_format").MessageToDict(value)
    return value


def is_instance(value: object, module: str, *classes: str) -> bool:
    """Like isinstance, without an import.

    If the agent has not imported the module, it has no such value.
    """
    found = [getattr(sys.modules.get(module), name, None) for name in classes]
    return any(isinstance(each, type) and isinstance(value, each) for each in found)


def declared_fields(value: Any) -> dict[str, object] | None:
    """The fields of a dataclass, a named tuple, or an attrs, msgspec or Pydantic object."""
    kind = type(value)
    if isinstance(value, type):
        return None
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if hasattr(kind, "model_fields") or hasattr(kind, "__fields_set__"):
        # model_dump goes by a field's declared type, and would drop a subclass's tool_calls.
        return {**vars(value), **(getattr(value, "__pydantic_extra__", None) or {})}
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    elif hasattr(kind, "__attrs_attrs__"):
        names = [field.name for field in kind.__attrs_attrs__]
    elif isinstance(value, tuple) and hasattr(kind, "_fields"):
        names = kind._fields
    elif hasattr(kind, "__struct_fields__"):
        names = kind.__struct_fields__
    else:
        return None
    return read_all(value, names)


def attributes(value: object) -> dict[str, object]:
    """An object's public attributes, slots and properties."""
    names = list(getattr(value, "__dict__", ()))
    for kind in type(value).__mro__:
        for name, member in vars(kind).items():
            # A class's constant, such as role = "assistant", counts too.
            if isinstance(member, (str, cached_property)) or hasattr(type(member), "__set__"):
                names.append(name)
    return read_all(value, [name for name in names if not name.startswith("_")])


def read_all(value: object, names: Iterable[str]) -> dict[str, object]:
    fields = {}
    for name in names:
        with suppress(Exception):
            fields[name] = getattr(value, name)
    return fields
