"""The button for making light, which a figure has in a dark scene."""

from tischrunde.engine import Aim, FigureId, Offer, World, evolve
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.inventory.light import Light, PutOut
from tischrunde.tabletop.map.lighting import lights


def with_light(offers: list[Offer], view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    """A figure's offers, with one to light what it carries or to put it out.

    Between fights, making light is the proposal for whoever has none nearby.
    """
    view, figure = view.around(figure_id), view.figure(figure_id)
    dark = view.scene is not None and view.scene.dark
    if not dark or aim != Aim() or figure.veiled or figure not in view.standing.values():
        return offers
    if figure.lit:
        return [*offers, Offer(label=_("Put the light out"), command=PutOut(figure.id), minor=True)]
    choices = (Light(figure.id, key) for key in (*figure.lights, *figure.items))
    light = next((choice for choice in choices if choice.refusal(view) is None), None)
    if light is None:
        return offers
    title = Joined((_("It is dark"), view.tables.wares[light.item]), " · ")
    offer = Offer(label=_("Make light"), command=light, title=title)
    if figure.darkvision or any(glow.reaches(figure.hex) for glow in lights(view)):
        return [*offers, evolve(offer, minor=True)]
    return [*offers, offer] if view.fight else [offer, *offers]
