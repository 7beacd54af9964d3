"""Messages that are built without a language and translated for each reader.

>>> ENGLISH(_("{name} hits {chance} of the time.", name="Gropp", chance=Percent(0.625)))
'Gropp hits 62.5% of the time.'
"""

from tischrunde.i18n.language import ENGLISH, GERMAN, Language, Localizable, add_catalogues
from tischrunde.i18n.text import (
    Deferred,
    Joined,
    Kilograms,
    Listed,
    Money,
    Name,
    Percent,
    Refusal,
    Signed,
    Text,
    _,
    in_context,
)
