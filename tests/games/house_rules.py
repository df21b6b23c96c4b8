"""House rules for tests: packs that have them, and random ones."""

from companion.engine.packs.spreadsheets import csv_bytes
from companion.engine.rules.house_rules import Term


def with_rules(files, *rules):
    """A pack's files with these rules, each `when | if | do`, named Rule 1, Rule 2 and so on."""
    rows = (
        [f"r{n}", f"Rule {n}", *(cell.strip() for cell in rule.split("|"))]
        for n, rule in enumerate(rules, 1)
    )
    return {**files, "house_rules.csv": csv_bytes([["id", "name", "when", "if", "do"], *rows])}


def random_term(grammar, dice, word=None):
    """Numbers are small, so that conditions go both ways."""
    word = word or dice.choice(list(grammar.words.values()))

    def value(slot):
        options = grammar.slots[slot]
        return dice.choice(options[:6] if isinstance(options, range) else list(options))

    taken = (value(slot) if dice.random() < 0.4 else None for slot in word.takes)
    is_negated = grammar.may_negate and dice.random() < 0.5
    return Term(word.id, (*map(value, word.needs), *taken), is_negated)


def random_cell(grammar, dice, count):
    terms = [random_term(grammar, dice) for _ in range(count)]
    return grammar.write(terms, dice.choice(["en", "ru"]))
