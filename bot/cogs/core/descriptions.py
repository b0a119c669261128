"""The descriptions of commands and options in each language. Their names and choices stay English."""

from discord import Locale, app_commands

from rules.language import ENGLISH, say, speaking
from rules.language.catalogues import languages

_Place = app_commands.TranslationContextLocation
_DESCRIPTIONS = (_Place.command_description, _Place.group_description, _Place.parameter_description)


class Descriptions(app_commands.Translator):
    """discord.py asks it only during a sync, so other starts load no catalogue."""

    def __init__(self) -> None:
        translated = languages() - {ENGLISH}
        self._languages = {each: each.value[:2] for each in Locale if each.value[:2] in translated}

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if locale not in self._languages or context.location not in _DESCRIPTIONS:
            return None
        with speaking(self._languages[locale]):
            return say(string.message)
