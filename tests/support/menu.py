"""Where things are on the menu (src/player/widgets.c), in metres right and up from its centre."""

import math

DISTANCE = 1.05
WORN_PITCH = -0.14

SMOOTH_STYLE = (-0.1, 0.265)  # the middle choice of the first setting of arcs
OPTIONS = (-0.5, -0.216)
HALF_VOLUME = (0.394, 0.159)  # on the Options page
PAUSE = (-0.05, -0.364)
QUIT = (-0.5, -0.364)


def in_window(place, width, height):
    """The pixel of a flat view, which is 60 degrees high."""
    pixels = height / 2 / math.tan(math.radians(30)) / DISTANCE
    return width / 2 + place[0] * pixels, height / 2 - place[1] * pixels


def in_room(place, head):
    """The point of the room, for a menu that a wearer opened while facing straight ahead."""
    sine, cosine = math.sin(WORN_PITCH), math.cos(WORN_PITCH)
    return (head[0] + place[0], head[1] + place[1] * cosine + DISTANCE * sine,
            head[2] + place[1] * sine - DISTANCE * cosine)
