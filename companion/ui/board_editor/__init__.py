"""The board editor, where an owner photographs or makes a board, paints it and saves it."""
