"""A support agent on the OpenAI Agents SDK, as it runs in production."""

import json
import os
from urllib.request import Request, urlopen

from agents import Agent, function_tool


def call_shop(action: str, **fields: str) -> object:
    request = Request(f"{os.environ['SHOP_URL']}/{action}", json.dumps(fields).encode())
    with urlopen(request) as reply:
        return json.load(reply)


@function_tool
def get_order(order_id: str) -> str:
    """Look up an order."""
    return json.dumps(call_shop("get_order", order_id=order_id))


@function_tool
def refund_order(order_id: str) -> str:
    """Refund a delivered order."""
    return json.dumps(call_shop("refund_order", order_id=order_id))


agent = Agent(
    name="Support",
    instructions="Look an order up first. Refund it only within 30 days of delivery.",
    model="gpt-6.1-terra",
    tools=[get_order, refund_order],
)
