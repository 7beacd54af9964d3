"""The fields with which a form picks a kind of check and says how hard it is."""

from collections.abc import Iterable
from pathlib import Path

from tischrunde.i18n import Language, Localizable, _
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckKind
from tischrunde.web.form import MAX_CHIPS, Form

STYLE = Path(__file__).with_name("checks.css")
MOST_MODIFIER = 20
A_SKILL = "a skill"
NO_CHOICE = "none"


class CheckFields:
    """Each kind is one tap away. Only a long list of skills goes behind a button of its own.

    With a label for `none`, that comes first and reads as `None`.
    """

    def __init__(
        self,
        form: Form,
        say: Language,
        label: Localizable,
        kinds: Iterable[CheckKind],
        preset: CheckChoice | None = None,
        *,
        none: Localizable | None = None,
    ) -> None:
        self._kinds = {kind.key: kind for kind in kinds}
        names = {key: kind.label or kind.name for key, kind in self._kinds.items()}
        chips: dict[str, Localizable] = ({NO_CHOICE: none} if none else {}) | names
        skills: dict[str, Localizable] = {}
        if len(chips) > MAX_CHIPS:
            keys = (key for key, kind in self._kinds.items() if kind.is_skill)
            skills = {key: chips.pop(key) for key in sorted(keys, key=lambda k: say(names[k]))}
            chips[A_SKILL] = _("A skill")
        preset = preset or CheckChoice("")
        self._chip = form.one_of(label, chips, A_SKILL if preset.kind in skills else preset.kind)
        with form.group() as self._skill_field:
            self._skill = form.one_of(_("Skill"), skills, preset.kind) if skills else self._chip
        self._modifiers = {}
        most = max(MOST_MODIFIER, abs(preset.modifier))
        for wording in dict.fromkeys(say(kind.modifier_label) for kind in self._kinds.values()):
            with form.group() as field:
                read = form.stepper(wording, preset.modifier, least=-most, most=most)
            self._modifiers[wording] = field, read
        with form.group() as self._die_field:
            self._extra_die = form.switch(_("One more die"), preset.extra_die)
        self._say = say
        form.watch(self._show)

    def read(self) -> CheckChoice | None:
        if self._chip() == NO_CHOICE:
            return None
        kind = self._kinds[self._skill() if self._chip() == A_SKILL else self._chip()]
        _field, modifier = self._modifiers[self._say(kind.modifier_label)]
        return CheckChoice(kind.key, modifier(), kind.extra_die and self._extra_die())

    def _show(self) -> None:
        chip = self._chip()
        self._skill_field.set_visibility(chip == A_SKILL)
        skills = (kind for kind in self._kinds.values() if kind.is_skill)
        kind = next(skills) if chip == A_SKILL else self._kinds.get(chip)
        for wording, (field, _read) in self._modifiers.items():
            field.set_visibility(kind is not None and wording == self._say(kind.modifier_label))
        self._die_field.set_visibility(kind is not None and kind.extra_die)
