"""Slash commands and taps: each reads its options, calls one action and hands the result to ui."""
