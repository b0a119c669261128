"""Turn order, attacks, healing and spells."""
