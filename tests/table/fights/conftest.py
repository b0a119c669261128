"""The fighters of these stories."""

import pytest

from tests.table.sheets import wfrp as sheet

LEATHER = {"AP Arms": 1, "AP Body": 1}


def fighter(name, weapons, skills=None, talents=(), armour=None, **profile):
    return sheet(name, skills, talents, {"weapons": weapons}, **(armour or {}), **profile)


@pytest.fixture
async def brawl(play):
    """Everyone has WS 35, BS 30, SB 3, TB 3, 12 Wounds and 2 Fate unless it says otherwise."""
    await play.gm("/campaign create name:Old World system:wfrp2e")
    await play.anna.brings(
        fighter("Kurt", ["Hand Weapon (Sword)", "Shield"], {"Dodge Blow": 0}, ["Strike Mighty Blow"], LEATHER)
    )
    await play.ben.brings(
        fighter("Hilda", ["Longbow", "Dagger"], {"Heal": 0}, ["Specialist Weapon Group (Longbow)"], BS=45, Ag=41)
    )
    await play.cora.brings(
        fighter("Rurik", ["Great Weapon"], {}, ["Specialist Weapon Group (Two-handed)"], S=42, Ag=25, FP=0)
    )
    await play.dirk.brings(fighter("Odo", ["Pistol", "Rapier"], {"Channelling": 0}, Ag=20, W=8, Mag=2))
    await play.gm.brings(fighter("Mutant", ["Claws"], armour=LEATHER, WS=31, Ag=29, W=11, FP=0), "/npc import")
    return play


@pytest.fixture
async def duel(brawl):
    """Kurt is up, and then the Mutant and Hilda."""
    await brawl.gm("/fight start order:Kurt, Mutant, Hilda")
    return brawl


@pytest.fixture
async def band(brawl):
    """Three Mutants are up together, and then Kurt and Hilda."""
    await brawl.gm("/fight start order:Kurt, Hilda")
    await brawl.gm("/fight add Mutant x3", 1)
    await brawl.gm("/fight start order:Mutant, Kurt, Hilda")
    return brawl


async def attack(person, *faces):
    """Tap the turn card's attack. Gives that message, which is now the attack's card."""
    await person.tap(card := person.play.turn_card, "Attack", *faces)
    return card


async def gm_controls(play):
    return await play.gm.tap(play.turn_card, "GM…")
