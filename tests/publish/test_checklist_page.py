import shlex

import pytest
from draft_samples import CHECKLIST, MODEL, NEWTON, hostile_checklist
from lxml import html
from site_samples import HOSTILE

from coursemake.cli.signoff import _show, _Signer
from coursemake.lessons.checklist import Checklist
from coursemake.publish.checklist_page import checklist_page
from coursemake.publish.differences import differences, marked
from coursemake.publish.report import checklist_markdown

PAGE = html.fromstring(checklist_page(CHECKLIST))


def card(claim):
    [found] = PAGE.xpath(f"//article[header/p[1][contains(., '· {claim}')]]")
    return found


def words(element):
    return " ".join(element.text_content().split())


def test_the_doubtful_come_first_and_plain_quotes_last_and_folded():
    assert PAGE.xpath("//section/@id") == [
        "errors", "refuted", "disputed", "disagreeing", "open", "warnings", "judged", "checked",
        "rejected", "dropped", "agreeing", "quoted",
    ]  # fmt: skip
    order = [words(one).rpartition(" ")[2] for one in PAGE.xpath("//article/header/p[1]")]
    assert order == ["square", "swap", "mine", "coat", "barely", "sure", "loop", "no"]
    assert "rise and fall" in words(PAGE.xpath("//section[@id='quoted']/details[not(@open)]")[0])


def test_a_passage_is_highlighted_in_its_paragraph_with_what_differs():
    [passage] = card("swap").xpath(".//blockquote")
    assert words(passage.find("mark")) == NEWTON
    assert words(passage).startswith("People have") and words(passage).endswith("basins.")
    assert card("swap").xpath(".//strong/text()") == ["Laplace", "1678", "Newton", "1687"]
    assert "book.md:12" in words(card("swap")) and "goes against" in words(card("swap"))
    assert PAGE.xpath("//section[@id='disagreeing']//strong/text()") == ["61", "16"]


def test_each_kind_of_claim_shows_its_own_facts():
    assert "False belief Spring tides come in spring." in words(card("sure"))
    assert f"Drafted by {MODEL}" in words(card("sure")) and "99 out of 100" in words(card("sure"))
    assert "Key A spring tide comes. Wrong options A neap" in words(card("barely"))
    assert "Drafted" not in words(card("mine")) and "did not pass" in words(card("mine"))
    assert "model's suggestion" in words(card("coat"))
    assert card("square").xpath(".//math//msup") and "print(n)" in words(card("loop"))
    assert "Rejected by Ada on 2026-03-01" in words(card("no"))
    for said in ("spending cap", "does not rule the belief out", "7 on which they are silent"):
        assert said in words(PAGE) and said.split(" they")[0] in checklist_markdown(CHECKLIST)


def test_a_key_is_shown_once_and_a_references_quote_is_not_folded():
    quote, _, asked = CHECKLIST.claims[:3]
    quote = quote.replace(drafted=MODEL, evidence=asked.evidence.replace(judge=""))
    asked = asked.replace(text=f"{asked.text}\n\n{asked.key}")
    page = html.fromstring(checklist_page(Checklist(topic="t", title="T", claims=(quote, asked))))
    assert page.xpath("//section/@id") == ["judged", "checked"]
    assert words(page).count(asked.key) == 1


def test_only_open_claims_have_a_command():
    expected = [f"coursemake signoff tides {claim}" for claim in ("swap", "mine", "coat")]
    assert PAGE.xpath("//kbd/text()") == expected


def test_text_stays_text_in_the_page_and_in_its_commands():
    page = html.fromstring(checklist_page(hostile_checklist()))
    assert not page.xpath("//script | //img | //*[@onerror]")
    assert shlex.split(page.xpath("//kbd/text()")[0]) == ["coursemake", "signoff", HOSTILE, HOSTILE]


def test_an_empty_checklist_says_so():
    assert "no claims" in checklist_page(Checklist(topic="t", title="T", claims=()))


@pytest.mark.parametrize(
    ("claim", "passage", "ours", "theirs"),
    [
        ("It holds 1,200 cells.", "It holds 1200 cells and 3 more.", "", ""),
        ("It holds 1.2 litres.", "It holds 12 litres.", "1.2", "12"),
        ("It lies in Austria.", "It lies in Australia.", "Austria", "Australia"),
        ("Plants need light.", "A plant needs light, said Hales.", "", ""),
        ("Sailors read tables.", "The tables are read at sea.", "", ""),
        ("Лайка летала в 1975 году.", "Лайка летала в 1957 году.", "1975", "1957"),
        ("潮差为61米。", "潮差为16米。", "61", "16"),
    ],
)
def test_only_numbers_and_names_that_differ_are_marked(claim, passage, ours, theirs):
    assert differences(claim, passage) == (set(ours.split()), set(theirs.split()))


def test_a_mark_leaves_prices_and_formulas_whole():
    shown = html.fromstring(f"<p>{marked('It costs $5-$10, or $x^{10}$.', {'10'})}</p>")
    assert words(shown).startswith("It costs $5-$10, or") and len(shown.xpath("strong//math")) == 1


def test_the_terminal_gives_the_same_facts(capsys):
    _show(CHECKLIST.claims[1])
    for shown in (capsys.readouterr().err, checklist_markdown(CHECKLIST)):
        for fact in (MODEL, "alse belief:", "book.md:12", "Sun and Moon line up", "99 out of 100"):
            assert fact in shown


@pytest.mark.parametrize("ask", [True, False])
def test_confirming_all_says_that_it_includes_drafts(capsys, monkeypatch, ask):
    monkeypatch.setattr("sys.stdin.readline", lambda: "n\n", raising=False)
    monkeypatch.setattr(_Signer, "record", lambda *_, **__: None)
    _Signer("Ada", "the book").confirm_all(CHECKLIST, ask=ask)
    assert f"This includes 1 draft by a model ({MODEL})" in capsys.readouterr().err
