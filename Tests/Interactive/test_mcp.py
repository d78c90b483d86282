"""The official client validates each message against the protocol's schema, and each result against its tool's."""

import asyncio
import os

import jsonschema
import pytest
from mcp import Client, StdioServerParameters


def connect(environment, mode, *options):
    command = os.environ["DAYFOLD_BINARY"]
    return Client(StdioServerParameters(command=command, args=["mcp", *options], env=environment), mode=mode)


@pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_an_assistant_breaks_a_task_down_and_plans_it(environment, plan, mode, version):
    async def converse():
        async with connect(environment, mode) as client:

            async def call(name, /, **arguments):
                result = await client.call_tool(name, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            assert client.protocol_version == version
            for tool in (await client.list_tools()).tools:
                jsonschema.Draft202012Validator.check_schema(tool.input_schema)
            assert (await call("today"))["now"]["title"] == "Finish project proposal"
            assert (await call("what_if", text="Write the book 900h by friday"))["what_if"]["fits"] is False
            task = (await call("add_task", text="Write the talk 3h by next tuesday", region="backlog"))["result"]["id"]
            before = (plan / "backlog.md").read_text()
            steps = await call("add_subtasks", task=task, titles=["Outline", "Slides"])
            assert [step["title"] for step in (await call("show", task=task))["subtasks"]] == ["Outline", "Slides"]
            await call("undo", number=steps["undo"])
            assert (plan / "backlog.md").read_text() == before
            await call("pin_time", **{"from": "today", "to": "tuesday"})
            assert all(block["pinned"] for block in (await call("schedule"))["blocks"])
            assert (await call("search", words="talk"))["total"] == 1
            assert (await call("projects", name="garden"))["name"] == "garden"
            assert (await call("review", period="last week"))["from"] == "2026-10-05"
            assert (await client.call_tool("finish_tasks", {"tasks": ["nothing"]})).is_error

    asyncio.run(converse())


def test_read_only_offers_only_tools_that_read(environment):
    async def list_tools():
        async with connect(environment, "auto", "--read-only") as client:
            return (await client.list_tools()).tools

    assert {tool.annotations.read_only_hint for tool in asyncio.run(list_tools())} == {True}
