import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from site_samples import HOSTILE

LESSON = "lessons/slope.html"
PHONE = 320


def answer(page, number, typed):
    form = page.locator(".question").nth(number)
    form.get_by_role("textbox").fill(typed)
    form.get_by_role("button").first.click()
    return form


def choose(page, option):
    form = page.locator(".question").first
    form.get_by_label(option).check()
    form.get_by_role("button").click()
    return form


def search(page, query):
    if not page.locator("#search").is_visible():
        page.locator("#find").click()
    page.get_by_role("searchbox").fill(query)
    return page.locator("#search li")


def test_the_quiz_grades_itself_and_keeps_score(visit):
    page = visit(LESSON)
    score = page.locator(".score p")
    expect(page.locator(".key").first).to_be_hidden()
    form = choose(page, "An area")
    expect(form.locator(".verdict")).to_have_text("Not quite")
    expect(form.get_by_text("The derivative is the slope of the tangent.")).to_be_visible()
    expect(form.get_by_label("A slope")).to_be_disabled()
    answer(page, 1, "tangent")
    expect(score).to_have_text("1 of 2 correct · 1 to go")
    expect(answer(page, 3, "No idea").get_by_text("So that the secant nears")).to_be_visible()
    expect(score).to_have_text("1 of 2 correct · 1 to go")
    page.get_by_role("button", name="Start again").click()
    expect(choose(page, "A slope").locator(".verdict")).to_have_text("Correct")
    expect(score).to_have_text("1 of 1 correct · 2 to go")


def test_a_cloze_forgives_form_but_not_substance(visit):
    page = visit(LESSON)
    for number, typed, verdict in [
        (1, "  A Tangent   Line. ", "Correct"),
        (1, "the secant line", "Not quite"),
        (1, "the", "Not quite"),
        (2, "`not  False`", "Correct"),
        (2, "not false", "Not quite"),
        (2, "notFalse", "Not quite"),
    ]:
        assert answer(page, number, typed).locator(".verdict").inner_text() == verdict, typed
        page.get_by_role("button", name="Start again").click()


def test_cards_come_one_at_a_time_and_print_as_a_list(visit):
    page = visit(LESSON)
    shown = page.locator(".deck p:visible")
    expect(shown).to_have_text(["derivative"])
    page.get_by_role("button", name="Turn over").click()
    expect(shown).to_have_text(["derivative", "The slope of the tangent"])
    page.keyboard.press("ArrowRight")
    expect(shown).to_have_text(["secant"])
    page.keyboard.press("Space")
    expect(shown).to_have_text(["secant", "A chord, extended"])
    page.emulate_media(media="print")
    expect(shown).to_have_count(4)
    expect(page.locator("button:visible")).to_have_count(0)


def test_search_loads_on_demand_and_reads_any_script(visit):
    page = visit("index.html")
    assert page.evaluate("window.searchIndex") is None
    for query, found in [
        ("切线", "切线"),
        ("елка", "Ёлка"),
        ("FUNCION", "función"),
        ("المماس", "المماس"),
    ]:
        expect(search(page, query).locator("mark")).to_have_text([found])
    expect(search(page, "secant zebra")).to_have_count(0)
    expect(search(page, "two points")).to_contain_text(["A line through two points of a curve."])
    page.keyboard.press("Enter")
    page.wait_for_url("**/lessons/slope.html#s-in-code")


def test_the_contents_and_the_answers_open_with_no_script(visit):
    page = visit(LESSON, PHONE, java_script_enabled=False)
    page.locator(".feedback summary").first.click()
    expect(page.locator(".key").first).to_be_visible()
    page.get_by_role("button", name="Contents").click()
    page.locator("#course").get_by_text("导数").click()
    expect(page.locator("h1")).to_have_text("导数")


def test_a_maps_labels_fit_their_boxes_and_lead_to_lessons(visit):
    page = visit("index.html")
    assert not page.evaluate("""[...document.querySelectorAll(".node")].filter((node) => {
        const [box, text] = ["rect", "text"].map((tag) => node.querySelector(tag).getBBox());
        return text.width > box.width - 8 || text.height > box.height;
    }).map((node) => node.textContent)""")
    page.locator(".map").get_by_text("Limits").click()
    expect(page.locator("h1")).to_have_text("Limits")


@pytest.mark.parametrize(
    "name", ["index.html", LESSON, "lessons/arabic.html", "lessons/hostile.html"]
)
def test_nothing_is_wider_than_a_phone(visit, name):
    assert visit(name, PHONE).evaluate("document.documentElement.scrollWidth") == PHONE


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", PHONE)])
def test_axe_finds_nothing_serious(visit, scheme, width):
    def serious(page):
        found = Axe().run(page, options={"preload": False}).response["violations"]
        return [
            (rule["id"], [node["html"] for node in rule["nodes"]])
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ]

    page = visit(LESSON, width, color_scheme=scheme)
    choose(page, "An area")
    answer(page, 1, "tangent")
    assert serious(page) == []
    page = visit("index.html", width, color_scheme=scheme)
    assert serious(page) == []
    expect(search(page, "slope").first).to_be_visible()
    assert serious(page) == []


def test_hostile_text_stays_text_even_with_no_policy(visit):
    page = visit("lessons/hostile.html", bypass_csp=True)
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(answer(page, 0, HOSTILE).locator(".verdict")).to_have_text("Correct")
    expect(search(page, "onerror")).to_contain_text([HOSTILE])
    assert page.locator("body script, img, [onerror], [href^=javascript]").count() == 0
    assert page.evaluate("window.ran") is None
