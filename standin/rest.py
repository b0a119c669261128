"""The REST side: the routes that a bot calls, and Discord's rules for them."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiohttp import web
from discord import AppCommandType, InteractionType, Permissions
from discord import InteractionResponseType as Callback

from standin import errors, interactions
from standin.bodies import REQUEST_LIMIT, as_error, as_json, read
from standin.errors import Fault, Refused
from standin.interactions import Interaction
from standin.messages import EPHEMERAL, Message
from standin.state import State, Write
from standin.world import BOT, Channel, File, Json, snowflake

T = TypeVar("T")

API = "/api/v10"
LONGEST_NONCE = 25

_BOT_MENTIONS, _INTERACTION_MENTIONS = {"parse": ["users", "roles"]}, {"parse": ["users"]}
_POSTS = {Callback.channel_message, Callback.deferred_channel_message}
_UPDATES = {Callback.message_update, Callback.deferred_message_update}
_CALLBACKS = {
    InteractionType.application_command: {*_POSTS, Callback.modal},
    InteractionType.autocomplete: {Callback.autocomplete_result},
    InteractionType.component: {*_POSTS, *_UPDATES, Callback.modal},
    InteractionType.modal_submit: {*_POSTS, *_UPDATES},
}


class Rest:
    def __init__(self, discord: State) -> None:
        self._discord = discord

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._serve], client_max_size=REQUEST_LIMIT)
        webhook, channel = API + "/webhooks/{app}/{token}", API + "/channels/{channel}"
        app.add_routes(
            [
                web.get("/", self._discord.gateway.serve),
                web.get("/attachments/{file}", self._download),
                web.get(API + "/users/@me", self._me),
                web.get(API + "/oauth2/applications/@me", self._application_info),
                web.get(API + "/applications/@me", self._application_info),
                web.get(API + "/gateway/bot", self._gateway_info),
                web.get(API + "/applications/{app}/commands", self._commands),
                web.put(API + "/applications/{app}/commands", self._sync),
                web.post(API + "/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.route("*", webhook + "/messages/{message}", self._interaction_message),
                web.get(channel, self._channel_info),
                web.post(channel + "/messages", self._send),
                web.route("*", channel + "/messages/{message}", self._channel_message),
                web.get(API + r"/users/{user:\d+}", self._user_info),
                web.post(API + "/users/@me/channels", self._open_dm),
            ]
        )
        return app

    @web.middleware
    async def _serve(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        discord, path = self._discord, request.path.removeprefix(API)
        discord.calls += request.path.startswith(API)
        try:
            fault = next((each.fault for each in discord.injections if each.strikes(request.method, path)), None)
            if fault:
                await asyncio.sleep(fault.delay)
                if fault.takes_effect:
                    await handler(request)
                if fault.status:
                    raise Refused(fault)
            if request.match_info.http_exception:
                raise Refused(errors.NOT_FOUND)
            needs_bot_token = request.path.startswith(API) and "token" not in request.match_info
            if needs_bot_token and request.headers.get("Authorization") != f"Bot {discord.token}":
                raise Refused(errors.UNAUTHORIZED)
            return await handler(request)
        except Refused as refusal:
            discord.refusals.append((request.method, path, refusal.fault))
            return as_error(refusal.fault)
        except ConnectionError:  # The bot was killed in the middle of its request.
            return web.Response(status=400)

    async def _download(self, request: web.Request) -> web.Response:
        file = _found(self._discord.attachments.files.get(int(request.match_info["file"])), errors.NOT_FOUND)
        return web.Response(body=file.data)

    async def _me(self, request: web.Request) -> web.Response:
        return as_json(BOT.json())

    async def _application_info(self, request: web.Request) -> web.Response:
        return as_json(self._discord.application.json())

    async def _gateway_info(self, request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        discord = self._discord
        return as_json({"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": limit})

    async def _commands(self, request: web.Request) -> web.Response:
        return as_json(list(self._discord.commands.values()))

    async def _sync(self, request: web.Request) -> web.Response:
        synced = [
            {"id": str(snowflake()), "application_id": str(BOT.id), "description": "", **command}
            for command in await request.json()
        ]
        slash = AppCommandType.chat_input.value
        self._discord.commands = {command["name"]: command for command in synced if command["type"] == slash}
        self._discord.syncs += 1
        return as_json(synced)

    async def _callback(self, request: web.Request) -> web.Response:
        body, files = await self._read(request)
        interaction = self._interaction(request, errors.UNKNOWN_INTERACTION)
        if interaction.acknowledged:
            raise Refused(errors.ALREADY_ANSWERED)
        if interaction.age > min(self._discord.deadline, interaction.token_life):
            interaction.miss_deadline()
            raise Refused(errors.UNKNOWN_INTERACTION)
        kind, data = Callback(body["type"]), body.get("data") or {}
        if kind not in _CALLBACKS[interaction.kind] or (kind in _UPDATES and interaction.source is None):
            raise Refused(errors.INVALID_BODY)
        if kind is Callback.channel_message:
            _require_content(data, files)

        interaction.acknowledged = True
        interaction.deferred = kind in (Callback.deferred_channel_message, Callback.deferred_message_update)
        summary: Json = {"id": str(interaction.id), "type": interaction.kind.value}
        resource: Json = {"type": kind.value}
        if kind is Callback.autocomplete_result:
            interaction.answer_with(choices=data["choices"])
        elif kind is Callback.modal:
            interaction.answer_with(modal=data)
        else:
            message = interaction.source if kind in _UPDATES else self._post(interaction, data)
            interaction.original = message
            message.loading = kind is Callback.deferred_channel_message
            if not interaction.deferred:
                resource["message"] = self._write(message, data, files, interaction)
            summary |= {
                "response_message_id": str(message.id),
                "response_message_loading": message.loading,
                "response_message_ephemeral": message.private,
            }
        if request.query.get("with_response") not in ("1", "true"):
            return web.Response(status=204)
        return as_json({"interaction": summary, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        body, files = await self._read(request)
        interaction = self._webhook(request)
        _require_content(body, files)
        message = interaction.original
        # The first follow-up after "thinking" fills the placeholder, whose visibility is already fixed.
        if message is None or not message.loading:
            message = self._post(interaction, body)
        elif message.deleted:
            raise Refused(errors.UNKNOWN_MESSAGE)
        return as_json(self._write(message, body, files, interaction))

    async def _interaction_message(self, request: web.Request) -> web.Response:
        interaction, wanted = self._webhook(request), request.match_info["message"]
        if wanted == "@original":
            message = interaction.original
        else:
            reachable = (interaction.original, *interaction.messages)
            message = next((each for each in reachable if each and each.id == int(wanted)), None)
        return await self._fetch_edit_or_delete(request, message, interaction)

    async def _channel_info(self, request: web.Request) -> web.Response:
        return as_json(self._channel(request).json())

    async def _send(self, request: web.Request) -> web.Response:
        body, files = await self._read(request)
        channel = self._channel(request)
        _require_content(body, files)
        _require_permissions(channel, body, files)
        discord, nonce = self._discord, str(body.get("nonce") or "")
        if len(nonce) > LONGEST_NONCE:
            raise Refused(errors.INVALID_BODY)
        if body.get("enforce_nonce") and (first := discord.nonces.get(nonce)):
            return as_json(first.json(discord.attachments))
        message = discord.post(channel)
        if nonce:
            discord.nonces[nonce] = message
        return as_json(self._write(message, body, files))

    async def _channel_message(self, request: web.Request) -> web.Response:
        message = self._discord.history[self._channel(request).id].get(int(request.match_info["message"]))
        # Only an interaction's token reaches an ephemeral message.
        return await self._fetch_edit_or_delete(request, None if message and message.private else message)

    async def _user_info(self, request: web.Request) -> web.Response:
        return as_json(_found(self._discord.users.get(int(request.match_info["user"])), errors.UNKNOWN_USER).json())

    async def _open_dm(self, request: web.Request) -> web.Response:
        user = self._discord.users.get(int((await request.json())["recipient_id"]))
        return as_json(self._discord.dm(_found(user, errors.UNKNOWN_USER)).json())

    async def _fetch_edit_or_delete(
        self, request: web.Request, message: Message | None, interaction: Interaction | None = None
    ) -> web.Response:
        if message is None or message.deleted:
            raise Refused(errors.UNKNOWN_MESSAGE)
        if request.method == "DELETE":
            message.deleted = True
            return web.Response(status=204)
        if request.method == "PATCH":
            return as_json(self._write(message, *await self._read(request), interaction))
        return as_json(message.json(self._discord.attachments))

    async def _read(self, request: web.Request) -> tuple[Json, list[File]]:
        discord = self._discord
        body, files = await read(request, discord.upload_time)
        if files and max(len(file.data) for file in files) > (discord.file_limit or interactions.FILE_LIMIT):
            raise Refused(errors.TOO_LARGE)
        return body, files

    def _interaction(self, request: web.Request, unknown: Fault) -> Interaction:
        return _found(self._discord.interactions.get(request.match_info["token"]), unknown)

    def _webhook(self, request: web.Request) -> Interaction:
        interaction = self._interaction(request, errors.EXPIRED_TOKEN)
        if not interaction.acknowledged:
            raise Refused(errors.UNKNOWN_WEBHOOK)
        if interaction.age > interaction.token_life:
            raise Refused(errors.EXPIRED_TOKEN)
        return interaction

    def _channel(self, request: web.Request) -> Channel:
        channel = _found(self._discord.channels.get(int(request.match_info["channel"])), errors.UNKNOWN_CHANNEL)
        if not channel.has_bot:
            raise Refused(errors.MISSING_ACCESS)
        return channel

    def _post(self, interaction: Interaction, body: Json) -> Message:
        private = (body.get("flags") or 0) & EPHEMERAL
        return self._discord.post(interaction.channel, interaction.user if private else None)

    def _write(self, message: Message, body: Json, files: list[File], interaction: Interaction | None = None) -> Json:
        message.write(body, files)
        if self._discord.keep_messages:
            self._discord.writes.append(Write(message, self._discord.calls, time.perf_counter()))
        if "content" in body:
            allowed, default = body.get("allowed_mentions"), _INTERACTION_MENTIONS if interaction else _BOT_MENTIONS
            message.find_mentions(default if allowed is None else allowed, self._discord.users)
        if interaction:
            if message not in interaction.messages:
                interaction.messages.append(message)
            interaction.answer_with(message=message)
        return message.json(self._discord.attachments)


def _require_content(body: Json, files: list[File]) -> None:
    if not (body.get("content") or body.get("embeds") or body.get("components") or files):
        raise Refused(errors.EMPTY_MESSAGE)


def _require_permissions(channel: Channel, body: Json, files: list[File]) -> None:
    """What the bot needs for a post of its own. An interaction's token needs none of it."""
    needed = Permissions(
        send_messages=not channel.parent,
        send_messages_in_threads=bool(channel.parent),
        embed_links=bool(body.get("embeds")),
        attach_files=bool(files),
    )
    if needed.value & ~channel.permissions(BOT):
        raise Refused(errors.MISSING_PERMISSIONS)


def _found(thing: T | None, otherwise: Fault) -> T:
    if thing is None:
        raise Refused(otherwise)
    return thing
