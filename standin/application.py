"""The application, as its owner has set it up in the developer portal."""

import msgspec
from discord import Permissions

from standin.world import BOT, OWNER, Json

INVITE_PERMISSIONS = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
).value


class Install(msgspec.Struct, frozen=True):
    """What the Add App button asks for."""

    scopes: tuple[str, ...] = ("applications.commands", "bot")
    permissions: int = INVITE_PERMISSIONS

    def json(self) -> Json:
        return {"oauth2_install_params": {"scopes": self.scopes, "permissions": str(self.permissions)}}


class Application(msgspec.Struct):
    """A kind of install that is None has no default settings, as when the install link is turned off."""

    guild_install: Install | None = Install()
    user_install: Install | None = Install(("applications.commands",), 0)

    def json(self) -> Json:
        installs = {"0": self.guild_install, "1": self.user_install}
        return {
            "id": str(BOT.id),
            "name": BOT.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": OWNER.json(),
            "verify_key": "",
            "integration_types_config": {kind: each.json() if each else {} for kind, each in installs.items()},
        }
