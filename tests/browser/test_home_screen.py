"""A seat on the home screen, which has neither the browser's cookies nor its bars."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import button, close_dialog, join_as_alrik, skirmish

HINT = "Add to Home Screen"


def test_the_app_opens_its_seat_and_no_file_covers_it(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    for page in (player, master):
        button(page, "Settings").click()
        expect(page.locator(".dialog")).to_be_visible()
        expect(page.get_by_text(HINT)).to_be_visible(visible=page is player)

    read = player.context.new_cdp_session(player).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = player.request.get(read["url"]).json()
    assert manifest["display"] == "standalone"
    assert server.url + manifest["scope"] == player.url
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[player.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    for path, sizes in icons.items():
        icon = Image.open(BytesIO(player.request.get(server.url + path).body()))
        assert f"{icon.width}x{icon.height}" == sizes

    app = phone(server.url + manifest["start_url"], "en")
    expect(app.locator(".whose-title")).to_have_text("Alrik")
    button(app, "Settings").click()
    expect(app.locator(".dialog")).not_to_contain_text(HINT)
    close_dialog(app)
    button(app, "Sheet").click()
    button(app, "Sheet as PDF").click()
    link = app.get_by_role("link", name="Open the file")
    expect(link).to_have_attribute("target", "_blank")
    path = link.get_attribute("href")
    assert not path.startswith(manifest["scope"])
    file = app.request.get(server.url + path)
    assert file.body().startswith(b"%PDF")
    assert file.headers["content-type"] == "application/pdf"
    assert "Alrik" in file.headers["content-disposition"]
    close_dialog(app)
    button(app, "Table").click()
    expect(app.locator(".in-table")).to_be_visible()
    assert app.request.get(server.url + path).status == 404
