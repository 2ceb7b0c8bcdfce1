"""A support agent on LangGraph, as it runs in production."""

import json
import os
from urllib.request import Request, urlopen

from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

POLICY = "Look an order up first. Refund it only within 30 days of delivery."


def call_shop(action: str, **fields: str) -> object:
    request = Request(f"{os.environ['SHOP_URL']}/{action}", json.dumps(fields).encode())
    with urlopen(request) as reply:
        return json.load(reply)


@tool
def get_order(order_id: str) -> object:
    """Look up an order."""
    return call_shop("get_order", order_id=order_id)


@tool
def refund_order(order_id: str) -> object:
    """Refund a delivered order."""
    return call_shop("refund_order", order_id=order_id)


tools = [get_order, refund_order]
model = ChatOpenAI(model="gpt-6.1-terra", use_responses_api=True).bind_tools(tools)


def think(state: MessagesState) -> MessagesState:
    return {"messages": [model.invoke([("system", POLICY), *state["messages"]])]}


graph = (
    StateGraph(MessagesState)
    .add_node(think)
    .add_node("tools", ToolNode(tools))
    .add_edge(START, "think")
    .add_conditional_edges("think", tools_condition)
    .add_edge("tools", "think")
    .compile()
)
