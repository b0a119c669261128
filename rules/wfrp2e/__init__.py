"""Warhammer Fantasy Roleplay, second edition."""
