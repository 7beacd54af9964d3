"""The look of every page, and the few widgets that pages are made of.

Widgets take strings that are already translated, and never read them as markup. Tailwind is off:
lay things out with the classes in `theme.css`, or with a `stylesheet` of the page's own.
"""

from tischrunde.i18n.markdown import markdown_words
from tischrunde.web.kit.dialog import Dialog, confirm, toast
from tischrunde.web.kit.downloads import send_file
from tischrunde.web.kit.markdown import markdown_node
from tischrunde.web.kit.page_frame import begin_page, browser_language, error_page, stylesheet
from tischrunde.web.kit.panels import Keyed, Memo, Panel
from tischrunde.web.kit.picker import FilePicker
from tischrunde.web.kit.static_html import Node, StaticHtml, node
from tischrunde.web.kit.widgets import (
    Button,
    Stepper,
    Switch,
    box,
    button,
    card,
    heading,
    icon_button,
    text,
)
