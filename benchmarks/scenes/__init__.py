"""Every command, button, menu and form, in short scenes for both games. Each leaves its campaign fit for the next."""

from benchmarks.scenes import admin, characters, fights, looking_up, rolls

SCENES = (
    admin.opening_a_session,
    rolls.testing,
    rolls.calling,
    rolls.opposing,
    rolls.keeping_secrets,
    rolls.rolling_dice,
    characters.keeping_sheets,
    characters.importing,
    characters.advancing,
    fights.fighting,
    fights.harming,
    looking_up.reading,
    looking_up.typing,
    admin.keeping_tables,
    admin.running_a_campaign,
    admin.closing_a_session,
)
HEAVY_SCENES = (admin.heavy_work,)
"""Charts, exports, files and erasure, which have no goal here."""
