"""The lobby of a host with no screen: a page on which games are begun, resumed and joined.

Its one link never changes, and so can be printed on a card. Each game is served as ever, on a port
and with links of its own.
"""
