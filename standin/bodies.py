"""The bodies of REST requests and responses."""

import asyncio

import msgspec
from aiohttp import web

from standin.errors import TOO_LARGE, Fault, Refused
from standin.world import File, Json

REQUEST_LIMIT = 25 * 2**20


async def read(request: web.Request, upload_time: float) -> tuple[Json, list[File]]:
    """A request's JSON, and the files that came with it."""
    if request.content_type != "multipart/form-data":
        return msgspec.json.decode(await request.read()), []
    try:
        form = await request.post()
    except web.HTTPRequestEntityTooLarge:
        raise Refused(TOO_LARGE) from None
    files = [File(part.filename, part.file.read()) for part in form.values() if isinstance(part, web.FileField)]
    await asyncio.sleep(upload_time)
    return msgspec.json.decode(form["payload_json"]), files


def as_json(body: object, status: int = 200) -> web.Response:
    # discord.py parses a body only if its type is exactly this, with no charset.
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


def as_error(fault: Fault) -> web.Response:
    body: Json = {"code": fault.code, "message": fault.message}
    if fault.retry_after:
        body |= {"retry_after": fault.retry_after, "global": False}
    response = as_json(body, fault.status)
    # discord.py takes a 429 without Via for a Cloudflare ban, and does not retry it.
    response.headers["Via"] = "1.1 google"
    return response
