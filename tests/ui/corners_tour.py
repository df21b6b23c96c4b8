"""The screens and dialogs that lie off the other tours' ways."""

from tests.ui.board_tour import CITY, WASTELAND, Owner, city_tour, roads_tour


def own_city_tour(tablet):
    (owner := Owner(tablet, CITY)).copy_the_pack()
    yield from city_tour(owner)


def own_roads_tour(tablet):
    (owner := Owner(tablet, WASTELAND)).copy_the_pack()
    yield from roads_tour(owner)
