"""Stored facts as sentences in the reader's language, for cards and exports alike."""
