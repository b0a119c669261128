"""What users see: cards, their controls, and the one way of answering an interaction."""
