"""The table's own dice, as cameras read them."""
