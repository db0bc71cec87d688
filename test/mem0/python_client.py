"""Drives the server named in the arguments with mem0's Python client, and prints what it saw as JSON."""

import json
import sys

from mem0 import MemoryClient
from mem0.exceptions import MemoryNotFoundError, ValidationError

host, key = sys.argv[1:]
client = MemoryClient(api_key=key, host=host)
ines = {"user_id": "ines"}


def texts(page):
    return [record["memory"] for record in page["results"]]


def refusal(kind, call):
    try:
        call()
    except kind as error:
        return str(error)
    return None


memory_id = client.add("I keep three ferrets.", user_id="ines", metadata={"topic": "pets"})["results"][0]["id"]
client.add([{"role": "user", "content": "I play the oboe."}], user_id="joram")
seen = {"found": texts(client.search("ferrets", filters=ines, top_k=3))}
client.update(memory_id, text="I keep four ferrets.")
seen["updated"] = client.get(memory_id)
seen["history"] = [entry["event"] for entry in client.history(memory_id)]
seen["listed"] = texts(client.get_all(filters=ines, page=1, page_size=5))
seen["users"] = sorted(entity["name"] for entity in client.users()["results"])
seen["unsupported"] = refusal(ValidationError, lambda: client.add("Hi", user_id="ines", custom_instructions="x"))
seen["bad_key"] = refusal(ValueError, lambda: MemoryClient(api_key="wrong", host=host))
client.delete(memory_id, delete_linked=True)
seen["deleted"] = refusal(MemoryNotFoundError, lambda: client.get(memory_id))
client.delete_all(user_id="joram")

odd = {"user_id": "o'brien \"\\ é\u00a0\U0001f600"}
client.add("I keep bees.", **odd)
client.add("I play chess.", run_id="r1", **odd)
seen["too_wide"] = [
    bool(refusal(ValidationError, lambda wide=wide: client.delete_all(filters={"AND": [odd, wide]})))
    for wide in ({"created_at": {"lt": "2020-01-01"}}, {"run_id": None}, {"user_id": "joram"}, {"OR": [odd]})
]
seen["filtered"] = [sorted(texts(client.get_all(filters=odd)))]
for filters in ({"AND": [odd, {"run_id": "r1"}]}, odd):
    client.delete_all(filters=filters)
    seen["filtered"].append(texts(client.get_all(filters=odd)))

client.reset()
for number in range(106):
    client.add("I keep bees.", user_id=f"user{number}")
seen["crowd"] = len(client.users()["results"])
client.reset()
seen["left"] = client.users()["count"]
print(json.dumps(seen))
