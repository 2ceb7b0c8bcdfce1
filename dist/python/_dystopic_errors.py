"""Turns an exception into plain data, which the main process checks for a provider outage."""

from __future__ import annotations

import errno
import json
import socket
from typing import Any

# One of these, raised while an outage is being handled, is still the agent's own bug.
BUGS = (NameError, TypeError, AttributeError, LookupError, ImportError, AssertionError)

LONGEST_CHAIN = 12
LONGEST_TEXT = 8000
WANTED_HEADERS = ("retry-after", "retry-after-ms", "x-ms-retry-after-ms", "x-squid-error")


def only_member(error: BaseException) -> BaseException:
    """Unwraps an exception group with one member, whose own message would say nothing useful."""
    members = getattr(error, "exceptions", None)
    return only_member(members[0]) if isinstance(members, tuple) and len(members) == 1 else error


def outline(error: object, depth: int = 0) -> dict[str, object] | None:
    """The exception and its causes, with the fields that JavaScript's errors have."""
    if not isinstance(error, BaseException) or depth > LONGEST_CHAIN:
        return None
    response = read(error, "response")
    # botocore keeps the whole response in a dict.
    aws = read(response, "ResponseMetadata")
    statuses = [
        read(source, name)
        for source in (error, response)
        for name in ("status_code", "status", "code")
    ] + [read(aws, "HTTPStatusCode")]
    return {
        "name": type(error).__name__,
        "classes": [each.__name__ for each in type(error).__mro__],
        "message": text_of(error),
        "status": next((int(each) for each in statuses if isinstance(each, int)), None),
        "code": code_of(error),
        "body": body_of(error),
        "headers": wanted_headers(
            read(response, "headers") or read(error, "headers") or read(aws, "HTTPHeaders")
        ),
        "cause": outline(cause_of(error), depth + 1),
    }


def read(source: object, name: str) -> Any:
    """Reads an attribute or a key. Some SDKs' properties raise, such as an unread body."""
    try:
        return source.get(name) if isinstance(source, dict) else getattr(source, name, None)
    except Exception:
        return None


def text_of(value: object) -> str:
    try:
        if isinstance(value, (dict, list)):
            value = json.dumps(value, default=str)
        return str(value)[:LONGEST_TEXT]
    except Exception:
        return ""


def cause_of(error: BaseException) -> object:
    members = read(error, "exceptions")
    if isinstance(members, (tuple, list)) and members:
        # With several attempts, the cause is the last one, unless one of them is a bug.
        return next((each for each in members if isinstance(each, BUGS)), members[-1])
    if error.__cause__ or error.__suppress_context__ or isinstance(error, BUGS):
        return error.__cause__
    return error.__context__


def code_of(error: BaseException) -> str | None:
    if isinstance(error, socket.gaierror):
        return "ENOTFOUND"
    if isinstance(error, OSError) and error.errno in errno.errorcode:
        return errno.errorcode[error.errno or 0]
    code = read(error, "code") or read(read(read(error, "response"), "Error"), "Code")
    if callable(code) and any(each.__name__ == "RpcError" for each in type(error).__mro__):
        code = read(code(), "name")
    return code if isinstance(code, str) else None


def body_of(error: BaseException) -> str:
    body = read(error, "body") or read(read(error, "response"), "text")
    if callable(body):
        # In aiohttp, `text` is a coroutine, and there is no event loop left to run it.
        return ""
    if body is None and type(error).__name__ == "HTTPError" and callable(read(error, "read")):
        # urllib leaves the body unread.
        try:
            body = read(error, "read")(LONGEST_TEXT).decode(errors="replace")
        except Exception:
            return ""
    return text_of(body or "")


def wanted_headers(headers: Any) -> dict[str, str] | None:
    """None if there are no headers at all, as in an error that no server sent."""
    try:
        found = {str(name).lower(): str(value) for name, value in headers.items()}
    except Exception:
        return None
    return {name: found[name] for name in WANTED_HEADERS if name in found} if found else None
