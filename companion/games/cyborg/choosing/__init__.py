"""What the card editor offers for a cell of effects or goals, and how it writes it."""
