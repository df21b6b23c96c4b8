"""Packs for Katie's Squad."""

from companion.packs.squad.reader import read_pack

__all__ = ["read_pack"]
