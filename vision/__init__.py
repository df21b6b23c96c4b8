"""Turns a camera's frames into settled sightings of tokens.

It knows no game.

A `Layout` says what is printed on a board and which tokens may stand on it. Then:

    read_picture(image, layout)                        one still: where each token stands
    survey(image, layout)                              the same, with what is wrong with it
    Tracker(layout).see(frame)                         a film: each settled move, once
    Watch(open_source("camera:0"), layout, report)     the same on a thread, with its health
    watch.wanted = Wanted(6)                           and its reports carry each roll of a d6
    PostedFrames().post(jpeg)                          a source that is handed its frames
    UnknownBoard.found_in(image, layout)               a board with no layout yet, to straighten

Whatever is not read for certain is left out, and listed as `Unused` with its reason. Bad input
raises `VisionError`.
"""

from vision.aim_check import SeenToken, Survey, dice_in_view, survey
from vision.attached import AttachedCamera
from vision.dice.rolls import Roll, RolledDie, Wanted
from vision.errors import VisionError
from vision.files import load_picture
from vision.frames import Frame, Source
from vision.heights import Build
from vision.layout import Anchor, Grid, Layout, Point, Spot, Token
from vision.layout_file import TALLEST_TOKEN_MM, load_layout, parse_layout
from vision.ledger import Sighting
from vision.patterns import marker_cells
from vision.posted import PostedFrames
from vision.reading import Reading, read_picture
from vision.sources import FoundCamera, attached_cameras, find_cameras, is_live, open_source
from vision.straightening import Straightened, UnknownBoard
from vision.tracker import Tracker
from vision.unused import Reason, Unused
from vision.watch import Condition, Health, Report, Watch

__all__ = [
    "TALLEST_TOKEN_MM",
    "Anchor",
    "AttachedCamera",
    "Build",
    "Condition",
    "FoundCamera",
    "Frame",
    "Grid",
    "Health",
    "Layout",
    "Point",
    "PostedFrames",
    "Reading",
    "Reason",
    "Report",
    "Roll",
    "RolledDie",
    "SeenToken",
    "Sighting",
    "Source",
    "Spot",
    "Straightened",
    "Survey",
    "Token",
    "Tracker",
    "UnknownBoard",
    "Unused",
    "VisionError",
    "Wanted",
    "Watch",
    "attached_cameras",
    "dice_in_view",
    "find_cameras",
    "is_live",
    "load_layout",
    "load_picture",
    "marker_cells",
    "open_source",
    "parse_layout",
    "read_picture",
    "survey",
]
