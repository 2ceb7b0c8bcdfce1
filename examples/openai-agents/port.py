import json
from urllib.request import Request, urlopen

import support
from agents import Runner


async def run(task, *, proxy_url, run_token):
    def call_shop(action, **fields):
        url, headers = f"{proxy_url}/tools/{action}", {"Authorization": f"Bearer {run_token}"}
        return json.load(urlopen(Request(url, json.dumps(fields).encode(), headers)))["response"]

    support.call_shop = call_shop  # Each trial has its own process, so this touches no other.
    result = await Runner.run(support.agent, task.get("messages") or task["user_instruction"])
    return result.final_output
