"""What the trader has brought, which is drawn anew for each visit."""


def first_good(tablet):
    """The item that he brings for the squad's means, and its name on screen."""
    table, t = tablet.session.table, tablet.shell.t
    item = table.rules.config.pack.items[table.state.trader.stock[0]]
    return item, t.of(item.name)
