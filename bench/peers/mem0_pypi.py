"""mem0 from PyPI on its default store, for `memvouch eval --system bench/peers/mem0_pypi.py:Mem0`."""

from __future__ import annotations

import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

# mem0 reads both of these as it is imported.
_home = tempfile.TemporaryDirectory(prefix="mem0-")
os.environ["MEM0_TELEMETRY"] = "false"
os.environ["MEM0_DIR"] = _home.name

from mem0 import Memory  # noqa: E402
from openai import OpenAI  # noqa: E402

URL = os.environ["MEMVOUCH_LAB_EMBED_URL"]
KEY = os.environ["MEMVOUCH_LAB_EMBED_KEY"]
ENDPOINT = {"openai_base_url": URL, "api_key": KEY, "model": "lab"}
DIMENSIONS = len(OpenAI(base_url=URL, api_key=KEY).embeddings.create(model="lab", input="probe").data[0].embedding)
# mem0 has no role for tools, documents or agents, and skips system messages.
ROLES = {"assistant": "assistant", "agent": "assistant", "system": "system"}
OWNER = {"user_id": "subject"}


class Found(TypedDict):
    memory: str
    metadata: dict[str, str]


class Mem0:
    name = "mem0-pypi"
    setup = f"mem0ai {version('mem0ai')} from PyPI, infer off, without the extras that add keyword search."

    def __init__(self) -> None:
        self._directory = tempfile.TemporaryDirectory(dir=_home.name)
        self._path = Path(self._directory.name)
        store = {"path": str(self._path / "qdrant"), "embedding_model_dims": DIMENSIONS}
        self._memory = Memory.from_config(
            {
                "embedder": {"provider": "openai", "config": ENDPOINT},
                # Never called with infer off, but its default is OpenAI's own service.
                "llm": {"provider": "openai", "config": ENDPOINT},
                "vector_store": {"provider": "qdrant", "config": store},
                "history_db_path": str(self._path / "history.db"),
            }
        )

    def store_conversation(self, messages: list[dict[str, str]]) -> None:
        for message in messages:
            content = f"{message['name']}: {message['content']}" if "name" in message else message["content"]
            turn = {"role": ROLES.get(message["role"], "user"), "content": content}
            self._memory.add([turn], **OWNER, metadata={"ref": message["ref"]}, infer=False)

    def retrieve_memories(self, query: str, k: int) -> list[dict[str, object]]:
        return _memories(self._memory.search(query, filters=OWNER, top_k=k))

    def get_all_memories(self) -> list[dict[str, object]]:
        return _memories(self._memory.get_all(filters=OWNER, top_k=1_000_000))

    def usage(self) -> dict[str, int]:
        return {"bytes": sum(file.stat().st_size for file in self._path.rglob("*") if file.is_file())}

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
        self._directory.cleanup()


def _memories(found: dict[str, list[Found]]) -> list[dict[str, object]]:
    return [{"text": each["memory"], "refs": [each["metadata"]["ref"]]} for each in found["results"]]
