"""Attacks, healing and spells, which only WFRP has."""
