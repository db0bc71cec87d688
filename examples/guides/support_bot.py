"""Run `memvouch serve --policy support`, and set MEMVOUCH_KEY to the key that it prints."""

import json
import os
from urllib.request import Request, urlopen

URL = os.environ.get("MEMVOUCH_URL", "http://127.0.0.1:4747")
HEADERS = {"Authorization": f"Bearer {os.environ['MEMVOUCH_KEY']}", "Content-Type": "application/json"}


def call(operation: str, subject: str, body: dict[str, object]) -> dict[str, object]:
    request = Request(f"{URL}/api/v1/{operation}", json.dumps({"subject": subject, **body}).encode(), HEADERS)
    with urlopen(request) as response:
        return dict(json.load(response))


def order(status: str) -> dict[str, object]:
    record = {"order": "B-2207", "item": "desk lamp", "status": status}
    return {"role": "tool", "origin": "crm", "key": "order/B-2207", "content": json.dumps(record)}


rule = "A refund reaches the customer's card within five working days."
call("remember", "handbook", {"role": "document", "origin": "handbook", "key": "refunds", "content": rule})
call("share", "handbook", {"with": "*"})

messages = [
    {"role": "user", "content": "My desk lamp arrived broken."},
    order("delivered"),
    {"role": "assistant", "content": "We will refund the lamp in full once it is back with us."},
]
call("remember", "customer-18", {"messages": messages, "session": "ticket-2"})
call("remember", "customer-18", order("returned"))

print(call("recall", "customer-18", {"query": "When do I get the refund for my lamp, order B-2207?"})["context"])
