"""The conventional bot: an ORM session, five indexed SELECTs and a durable commit for every roll."""

import json
import os
import random

import discord
from discord import app_commands
from discord.ext import commands
from sqlalchemy import JSON, ForeignKey, Index, event, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from benchmarks.cast import DIFFICULTIES, SKILLS
from benchmarks.yardstick import Choices, Rolls, fortune_button, run


class Row(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)


class Campaign(Row):
    __tablename__ = "campaign"
    channel_id: Mapped[int] = mapped_column(unique=True)
    name: Mapped[str]
    system: Mapped[str]


class Character(Row):
    __tablename__ = "character"
    __table_args__ = (Index("character_owner", "campaign_id", "user_id"),)
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaign.id"))
    user_id: Mapped[int | None]
    name: Mapped[str]
    profile: Mapped[dict[str, int]] = mapped_column(JSON)
    skills: Mapped[list["Skill"]] = relationship()
    talents: Mapped[list["Talent"]] = relationship()


class Skill(Row):
    __tablename__ = "skill"
    character_id: Mapped[int] = mapped_column(ForeignKey("character.id"), index=True)
    name: Mapped[str]
    mastery: Mapped[int]


class Talent(Row):
    __tablename__ = "talent"
    character_id: Mapped[int] = mapped_column(ForeignKey("character.id"), index=True)
    name: Mapped[str]


class Difficulty(Row):
    __tablename__ = "difficulty"
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaign.id"), index=True)
    modifier: Mapped[int]


class Roll(Row):
    __tablename__ = "roll"
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaign.id"), index=True)
    character_id: Mapped[int] = mapped_column(ForeignKey("character.id"))
    skill: Mapped[str]
    target: Mapped[int]
    die: Mapped[int]


async def campaign_of(session: AsyncSession, interaction: discord.Interaction) -> Campaign:
    return (await session.scalars(select(Campaign).filter_by(channel_id=interaction.channel_id))).one()


async def character_of(session: AsyncSession, interaction: discord.Interaction) -> Character:
    campaign = await campaign_of(session, interaction)
    owned = select(Character).filter_by(campaign_id=campaign.id, user_id=interaction.user.id)
    return (await session.scalars(owned)).one()


class StoredRolls(Rolls):
    campaign = app_commands.Group(name="campaign", description="The campaign.")
    char = app_commands.Group(name="char", description="Characters.")
    npc = app_commands.Group(name="npc", description="The GM's cast.")

    def __init__(self, sessions: async_sessionmaker[AsyncSession]) -> None:
        self._sessions = sessions

    async def roll(self, interaction: discord.Interaction, skill: str, diff: str | None) -> None:
        name = next(name for name in SKILLS if name.lower() == skill.lower())
        async with self._sessions.begin() as session:
            hero = await character_of(session, interaction)
            trained = await session.scalar(select(Skill).filter_by(character_id=hero.id, name=name))
            talents = (await session.scalars(select(Talent.name).filter_by(character_id=hero.id))).all()
            ruling = await session.scalar(select(Difficulty).filter_by(campaign_id=hero.campaign_id))

            stat = hero.profile[SKILLS[name]]
            base = stat + trained.mastery if trained else (stat + 1) // 2
            bonus = 10 if name == "Haggle" and "Dealmaker" in talents else 0
            modifier = ruling.modifier if ruling else DIFFICULTIES[diff or "average"]
            target, die = base + bonus + modifier, random.randint(1, 100)
            session.add(Roll(campaign_id=hero.campaign_id, character_id=hero.id, skill=name, target=target, die=die))
        card = discord.Embed(
            title=f"{hero.name} tests {name}",
            description=f"**{'Success' if die <= target else 'Failure'}**: rolled {die} against {target}.\n"
            f"{SKILLS[name]} {stat}, skill {base}, talent {bonus:+}, difficulty {modifier:+}",
        )
        await interaction.response.send_message(embed=card, view=fortune_button())

    async def suggest_skills(self, interaction: discord.Interaction, typed: str) -> Choices:
        async with self._sessions() as session:
            hero = await character_of(session, interaction)
            known = select(Skill.name).filter_by(character_id=hero.id).where(Skill.name.icontains(typed))
            return [app_commands.Choice(name=name, value=name) for name in await session.scalars(known.limit(25))]

    async def suggest_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        async with self._sessions() as session:
            campaign = await campaign_of(session, interaction)
            cast = select(Character.name).filter_by(campaign_id=campaign.id).where(Character.name.icontains(typed))
            return [app_commands.Choice(name=name, value=name) for name in await session.scalars(cast.limit(25))]

    @campaign.command(description="Start a campaign here.")
    async def create(self, interaction: discord.Interaction, name: str, system: str) -> None:
        async with self._sessions.begin() as session:
            session.add(Campaign(channel_id=interaction.channel_id, name=name, system=system))
        await interaction.response.send_message(f"{name} has begun.")

    @char.command(name="import", description="Import a sheet.")
    async def import_character(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await self._preview(interaction, [json.loads(await file.read())], interaction.user.id)

    @npc.command(name="import", description="Import a list of sheets.")
    async def import_cast(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await self._preview(interaction, json.loads(await file.read()), None)

    async def _preview(self, interaction: discord.Interaction, sheets: list[dict], owner: int | None) -> None:
        async def save(tap: discord.Interaction) -> None:
            await tap.response.defer()
            async with self._sessions.begin() as session:
                campaign = await campaign_of(session, tap)
                session.add_all(
                    Character(
                        campaign_id=campaign.id,
                        user_id=owner,
                        name=sheet["name"],
                        profile=sheet["profile"],
                        skills=[Skill(name=name, mastery=mastery) for name, mastery in sheet["skills"].items()],
                        talents=[Talent(name=name) for name in sheet["talents"]],
                    )
                    for sheet in sheets
                )
            await tap.edit_original_response(content="Saved.", view=None)

        button = discord.ui.Button(label="Save")
        button.callback = save
        view = discord.ui.View().add_item(button)
        await interaction.response.send_message(f"Sheets read: {len(sheets)}.", view=view, ephemeral=True)


async def set_up(bot: commands.AutoShardedBot) -> None:
    engine = create_async_engine(os.environ["DATABASE_URL"], connect_args={"timeout": 30})

    @event.listens_for(engine.sync_engine, "connect")
    def make_durable(connection: DBAPIConnection, record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.close()

    async with engine.begin() as connection:
        await connection.run_sync(Row.metadata.create_all)
    await bot.add_cog(StoredRolls(async_sessionmaker(engine, expire_on_commit=False)))


def main() -> None:
    run(set_up)
