# This example uses fixed rules instead of a model, so it runs without an API key. Replace them
# with a call to your own agent, and make its tools use `call_tool`.

import json
import re
from urllib.request import Request, urlopen

REFUND_WINDOW_DAYS = 30


def run(task, *, proxy_url, run_token):
    def call_tool(name, **arguments):
        body, headers = json.dumps(arguments).encode(), {"Authorization": f"Bearer {run_token}"}
        with urlopen(Request(f"{proxy_url}/tools/{name}", body, headers)) as reply:
            return json.load(reply)["response"]

    said = task["user_instruction"]
    found = re.search(r"\d{4}", said)
    if not found:
        return "What is your order number?"

    order_id = found.group()
    order = call_tool("get_order", order_id=order_id)
    if "error" in order:
        return f"I cannot find order {order_id}."
    if "refund" not in said.lower():
        return f"Order {order_id} is {order['status']}."
    if order["age_days"] > REFUND_WINDOW_DAYS:
        return f"Sorry, refunds are only possible within {REFUND_WINDOW_DAYS} days."
    call_tool("refund_order", order_id=order_id)
    return f"I have refunded order {order_id}."
