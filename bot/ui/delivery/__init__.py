"""Getting a card to the right people on Discord, once."""
