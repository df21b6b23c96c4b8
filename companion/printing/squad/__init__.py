"""The kit for Katie's Squad."""

from companion.printing.squad.contents import kit

__all__ = ["kit"]
