"""Tischrunde with one more script in each page, which keeps its errors in `sessionStorage`.

WebKit's driver reports none by itself.
"""

from nicegui import ui

from tischrunde.cli import main

KEEP_ERRORS = """<script>{
    const keep = (error) => sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`;
    const failed = ({ message, target }) => message ?? `Not loaded: ${target.src ?? target.href}`;
    addEventListener("error", (event) => keep(failed(event)), { capture: true });
    addEventListener("unhandledrejection", (event) => keep(event.reason));
    console.error = (...words) => keep(words.join(" "));
}</script>"""

if __name__ == "__main__":
    ui.add_head_html(KEEP_ERRORS, shared=True)
    main()
