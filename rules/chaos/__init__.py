"""Chaos Fantasy."""
