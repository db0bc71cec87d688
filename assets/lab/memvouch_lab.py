"""Lets `memvouch eval` test a memory system written in Python.

    memvouch eval --system my_memory.py:MyMemory

The class is constructed, with no arguments, for each empty store. It needs MemFail's three functions:

    store_conversation(messages)   # dicts with role, content, at, ref and perhaps name
    retrieve_memories(query, k)    # best first; also given `now` if it has that parameter
    get_all_memories()

A memory is a string, or a dict with "text" and the "refs" of the messages that it comes from.
Optional: the attributes `name` and `setup`, and the methods `usage()` and `close()`.
"""

from __future__ import annotations

import importlib
import inspect
import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, cast


class Store(Protocol):
    """What a system must have. The optional parts are looked up by name."""

    retrieve_memories: Callable[..., list[object]]

    def store_conversation(self, messages: list[dict[str, str]]) -> None: ...

    def get_all_memories(self) -> list[object]: ...


class Session:
    """The protocol's methods, over one store at a time."""

    _store: Store

    def __init__(self, system: type[Store]) -> None:
        self._system = system

    def describe(self) -> dict[str, str | None]:
        name = getattr(self._system, "name", self._system.__name__)
        return {"name": name, "setup": getattr(self._system, "setup", None)}

    def open(self) -> None:
        self._store = self._system()

    def store_conversation(self, id: str, messages: list[dict[str, str]]) -> None:
        self._store.store_conversation(messages)

    def retrieve_memories(self, query: str, k: int, now: str) -> list[object]:
        retrieve = self._store.retrieve_memories
        takes_now = "now" in inspect.signature(retrieve).parameters
        return list(retrieve(query, k, now=now) if takes_now else retrieve(query, k))

    def get_all_memories(self) -> list[object]:
        return list(self._store.get_all_memories())

    def usage(self) -> object:
        return self._store.usage() if hasattr(self._store, "usage") else None

    def close(self) -> None:
        store = vars(self).pop("_store", None)
        if hasattr(store, "close"):
            store.close()


def load(target: str) -> type[Store]:
    path, _, name = target.rpartition(":")
    file = Path(path).resolve()
    if not file.is_file():
        sys.exit(f"There is no file {file}. Name the system as FILE.py:CLASS.")
    sys.path.insert(0, str(file.parent))
    return cast("type[Store]", getattr(importlib.import_module(file.stem), name))


def main(target: str) -> None:
    # Replies get the real standard output. Whatever the system prints goes to standard error instead.
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    session = Session(load(target))
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            result = getattr(session, request["method"])(**request["params"])
            reply = json.dumps({"id": request["id"], "result": result})
        except Exception as error:
            traceback.print_exc()
            reply = json.dumps({"id": request["id"], "error": f"{type(error).__name__}: {error}"})
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
