"""Browsers at the table: a page for each seat, for the table and for a camera.

    browser <-- server-sent events <-- server's thread <-- Pages <-- SeatScreen
    browser --> POST (step, key) ----> server's thread --> session.post --> Pages --> submit

A browser never sends a command. It sends the key of a button that its own page was shown.
"""
