"""The dialogs for casting, shards, granting magic and setting the ambience."""

from dataclasses import replace

from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, Percent, Signed, _
from tischrunde.rulesets.kerr.rules.magic import spellbook
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.items import (
    ChargeShard,
    GrantShard,
    HandShard,
    UseItem,
    UseShard,
)
from tischrunde.rulesets.kerr.rules.magic.settings import ChooseForm, GrantMagic, SetAmbience
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.rows import offered

AnyRelease = Cast | UseItem | UseShard
FORMS = (_("Lightning"), _("Fireball"), _("Jet of fire"), _("Light"))


def release(session: PageSession, unaimed: AnyRelease) -> None:
    """Casts a spell or uses an item, after asking for a target if it takes one."""
    world = world_of(session)
    working = unaimed.spell_cast(world)
    if not working.spell.targeted:
        session.send(unaimed)
        return
    options: dict[AnyRelease, Localizable] = {
        replace(unaimed, target=figure.id): figure for figure in world.figures.values()
    }
    if any(effect.kind in ("damage", "text") for effect in working.spell.effects):
        for key, material in offered(world.tables.materials).items():
            options[replace(unaimed, material=key)] = _("A thing: {material}", material=material)
    possible = {aimed: name for aimed, name in options.items() if aimed.refusal(world) is None}
    if not possible:
        session.send(list(options)[-1])  # To have the reason shown.
        return
    if working.spell.target == "enemy":
        caster = world.figures[unaimed.figure]
        friends = {f.id for f in world.figures.values() if not world.are_enemies(caster, f)}
        possible = dict(sorted(possible.items(), key=lambda option: option[0].target in friends))

    def preview() -> Localizable:
        offer = target().describe(world_of(session))
        return dotted(None if offer.chance is None else Percent(offer.chance), offer.detail)

    form = Form(session, working.label)
    target = form.one_of(_("Target"), possible, replace(unaimed, target=unaimed.figure))
    form.note(preview)
    label = _("Cast") if isinstance(unaimed, Cast) else _("Use")
    form.submit(label, target)


def charge_shard(session: PageSession, figure_id: FigureId) -> None:
    world = world_of(session)
    known = spellbook.known_spells(world.tables, world.figures[figure_id])
    form = Form(session, _("Charge a shard"))
    spell = form.one_of(_("Spell"), {row.key: row for row in known})

    def preview() -> Localizable:
        now = world_of(session)
        charging = ChargeShard(figure_id, spell())
        charging.check(now)
        plan = charging.plan(now)
        kept = _("after a failure the shard stays blank")
        return dotted(Percent(plan.check.success), plan.explained(now), kept)

    form.note(preview)
    form.submit(_("Charge it"), lambda: ChargeShard(figure_id, spell()))


def hand_shard(session: PageSession, shard: UseShard) -> None:
    world, figure_id = world_of(session), shard.figure
    side = world.figures[figure_id].side
    friends = {f.id: f.name for f in world.figures.values() if f.side == side and f.id != figure_id}
    form = Form(session, _("Hand on the shard"))
    target = form.one_of(_("Who gets it?"), friends)
    form.submit(_("Hand it on"), lambda: HandShard(figure_id, shard.spell, target()))


def choose_form(session: PageSession, figure_id: FigureId) -> None:
    now = world_of(session).figures[figure_id].spell_form
    form = Form(session, _("Your own form"))
    form.note(_("Every mage decides once how the energy ball looks. It changes nothing else."))
    usual = form.one_of(_("Form"), {session.say(name): name for name in FORMS}, now)
    own = form.text(_("Or in your own words"))
    overrule = session.seat.is_game_master
    form.submit(_("That is it"), lambda: ChooseForm(figure_id, own() or usual(), overrule=overrule))


def grant_magic(session: PageSession, figure_id: FigureId) -> None:
    world = world_of(session)
    tables, figure = world.tables, world.figures[figure_id]
    form = Form(session, _("Magic of {name}", name=figure))
    field_magic = form.switch(tables.skills[spellbook.FIELD_MAGIC], spellbook.is_field_mage(figure))
    shard_magic = form.switch(
        tables.skills[spellbook.SHARD_MAGIC], spellbook.SHARD_MAGIC in figure.skills
    )
    schools = offered(tables.schools, figure.school)
    school = form.one_of(_("School of magic"), schools, figure.school)
    form.note(lambda: spellbook.school_in_words(tables, tables.schools[school()]))
    spells = form.some_of(
        _("Granted spells"), offered(tables.spells, *figure.spells), figure.spells
    )
    common = Joined(row for row in tables.spells.values() if row.common and row.on_offer)
    form.note(_("Every field mage also knows: {spells}", spells=common))

    def typed() -> GrantMagic:
        own = school() if field_magic() else None
        return GrantMagic(figure_id, own, spells(), field_magic(), shard_magic())

    def stored() -> GrantMagic:
        now = world_of(session).figure(figure_id)
        shards = spellbook.SHARD_MAGIC in now.skills
        return GrantMagic(figure_id, now.school, now.spells, spellbook.is_field_mage(now), shards)

    form.submit(_("Apply"), merge_edits(stored, typed))


def grant_shard(session: PageSession, figure_id: FigureId) -> None:
    form = Form(session, _("Give a charged shard"))
    spell = form.one_of(_("Spell"), offered(world_of(session).tables.spells))
    form.submit(_("Give it"), lambda: GrantShard(figure_id, spell()))


def set_ambience(session: PageSession) -> None:
    world = world_of(session)
    rows, here = offered(world.tables.ambiences), world.scene.ambience if world.scene else None
    form = Form(session, _("Ambience of the scene"))
    ambience = form.optional(_("What dominates here?"), rows, here, none=_("Nothing special"))

    def preview() -> Localizable:
        bonuses = (
            Joined((school, Signed(school.gathering_in(ambience()))), "\u00a0")
            for school in offered(world.tables.schools).values()
        )
        return _("IQ for gathering energy: {bonuses}", bonuses=Joined(bonuses))

    form.note(preview)
    form.submit(_("Apply"), lambda: SetAmbience(ambience()))
