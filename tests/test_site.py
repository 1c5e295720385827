"""The static site builds without a warning, and reads well in Chromium with no other host to call on."""

import re
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from docutils.core import publish_doctree
from playwright.sync_api import expect

from prlib.course import ROOT
from prlib.practice.flashcards import load_cards
from tests.browser import chromium
from tests.support import BLANKS, NOTEBOOKS, SOLUTIONS, read
from tools import site as builder
from website.docstrings import as_rst

pytestmark = pytest.mark.slow

DOCS = sorted(ROOT.glob("docs/*.md"))


def address(path):
    return path.relative_to(ROOT).with_suffix(".html").as_posix()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "course"
    builder.build(folder)
    names = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.html"))]
    soup = cache(lambda name: BeautifulSoup((folder / name).read_text(encoding="utf-8"), "html.parser"))
    return SimpleNamespace(folder=folder, pages=[name for name in names if not name.startswith("_")], soup=soup)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def reader(site):
    """Chromium on the site, served under a path as GitHub Pages does. `faults` gathers what goes wrong."""
    faults = []
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/course/"

        def refuse(route):
            faults.append(f"{page.url} asks for {route.request.url}")
            route.abort()

        try:
            with chromium() as page:
                page.context.route(re.compile(f"^(?!{re.escape(home)})"), refuse)
                page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
                page.on("console", lambda log: log.type == "error" and faults.append(f"{log.location}: {log.text}"))
                yield SimpleNamespace(page=page, home=home, faults=faults)
        finally:
            server.shutdown()


def test_the_menu_has_all_but_the_solutions(site):
    menu = {link["href"] for link in site.soup("index.html").select(".bd-docs-nav a")}
    modules = ["metrics", "validation", "bias_variance", "naive_bayes", "kernels", "svm", "outliers"]
    modules += ["datasets", "tables", "practice"]
    assert menu >= {*map(address, NOTEBOOKS + BLANKS + DOCS), *(f"api/{name}.html" for name in modules)}
    assert not [link for link in menu if "solutions" in link]
    assert set(map(address, SOLUTIONS)) <= set(site.pages)


def test_every_link_leads_to_a_file_and_its_anchor(site):
    anchors = cache(lambda name: {tag["id"] for tag in site.soup(name).select("[id]")})
    broken = []
    for name in site.pages:
        for tag in site.soup(name).select("[href], [src]"):
            link = tag.get("href") or tag.get("src") or ""
            if not urlsplit(link).scheme:
                target, anchor = map(unquote, urldefrag(urljoin(name, link)))
                if not (site.folder / urlsplit(target).path).is_file() or (anchor and anchor not in anchors(target)):
                    broken.append((name, link))
    assert not broken


def test_every_figure_shows_with_its_own_description(site):
    for path in NOTEBOOKS + BLANKS + SOLUTIONS:
        outputs = [output for cell in read(path).cells for output in cell.get("outputs", [])]
        described = [output.data["text/plain"] for output in outputs if "image/png" in output.get("data", {})]
        shown = [image["alt"] for image in site.soup(address(path)).select(".cell_output img")]
        assert [text.split() for text in shown] == [text.split() for text in described], path
        assert shown or path not in NOTEBOOKS, path


def test_every_card_is_there_and_folded(site):
    for cards in ROOT.glob("exercises/cards/*.toml"):
        [page] = site.folder.glob(f"flashcards/??_{cards.stem}.html")
        assert len(site.soup(f"flashcards/{page.name}").select("article details:not([open])")) == len(
            load_cards(cards.stem)
        )


def test_the_reference_has_our_inherited_methods_and_not_scikit_learns(site):
    names = {tag["id"].removeprefix("prlib.naive_bayes.") for tag in site.soup("api/naive_bayes.html").select("dt[id]")}
    assert names >= {"GaussianNaiveBayes", "GaussianNaiveBayes.explain", "GaussianNaiveBayes.partial_fit"}
    assert not [name for name in names if name.endswith(("_request", "get_params"))]


def test_a_docstring_stays_plain_text():
    text = "|w| * 2, x_ and *a*: `coef_`s::\n\n    a_ = |b|\n\n1. is no list\n>>> 1 + 1\n2\n>>> 3\n3\n\n- one\n  two"
    blocks = [block.astext() for block in publish_doctree(as_rst(text), settings_overrides={"halt_level": 1})]
    assert blocks == ["|w| * 2, x_ and *a*: coef_s::", "a_ = |b|", "1. is no list", ">>> 1 + 1\n2\n>>> 3\n3", "one two"]


# MathJax marks bad syntax as an error, but an unknown command only in red. Markdown leaves a lost formula as text.
_UNRENDERED = r"""async () => {
    await window.MathJax?.startup?.promise;
    const article = document.querySelector("article") ?? document.querySelector("main");
    const bad = "mjx-merror, mjx-mtext[style*='red'], .math:not(:has(mjx-container))";
    const prose = article.cloneNode(true);
    prose.querySelectorAll("pre, code, script, style, .sig, mjx-container").forEach(node => node.remove());
    return [
        ...[...article.querySelectorAll(bad)].map(node => node.closest(".math")?.textContent ?? node.outerHTML),
        ...(prose.textContent.match(/.{0,30}(\$[^$\n]*\$|\\[a-zA-Z(\[]).{0,30}/g) ?? []),
    ];
}"""


# axe is slow on thousands of coloured words, so it gets one of each kind. Formulas have the colour of their text.
_THIN_OUT = """() => {
    const seen = new Set();
    for (const node of document.querySelectorAll("main :is(pre span, td)")) {
        const kind = [node.className, node.getAttribute("style"), node.parentNode.matches(":nth-child(odd)"),
                      node.closest(".cell_input, .cell_output")?.className, node.tagName].join();
        if (node.children.length || !/\\w/.test(node.textContent) && node.tagName == "TD") continue;
        if (seen.has(kind)) node.tagName == "TD" ? node.replaceChildren() : node.remove();
        seen.add(kind);
    }
    document.querySelectorAll("mjx-math, mjx-assistive-mml, nav").forEach(node => node.replaceChildren());
}"""


def serious_faults(page, colours):
    """What axe finds in the page's own content."""
    page.evaluate(_THIN_OUT)
    context = {"include": ["main"]}
    # Preloading would fetch the theme's imported styles again, from a wrong address.
    options = {"resultTypes": ["violations"], "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "preload": False}
    options["rules"] = {rule: {"enabled": colours} for rule in ("color-contrast", "link-in-text-block")}
    return [
        f"{page.url}: {rule['help']}: {[node['html'][:150] for node in rule['nodes'][:3]]}"
        for rule in Axe().run(page, context, options).response["violations"]
        if rule["impact"] in ("serious", "critical")
    ]


def test_every_page_renders_without_a_fault(site, reader):
    page, faults = reader.page, []
    # Colours are slow to check and come from shared styles, so the longest page of each folder stands for the rest.
    by_length = sorted(site.pages, key=lambda name: (site.folder / name).stat().st_size)
    samples = {name.rpartition("/")[0]: name for name in by_length}.values()
    for name in site.pages:
        page.goto(reader.home + name)
        page.evaluate("document.querySelectorAll('article details').forEach(answer => answer.open = true)")
        faults += [f"{name}: unrendered {formula}" for formula in page.evaluate(_UNRENDERED)]
        faults += serious_faults(page, colours=name in samples)
    assert not faults + reader.faults, "\n".join(faults + reader.faults)


@pytest.mark.parametrize(
    "formula", [r'<span class="math">\(\nosuch x\)</span>', r'<span class="math">\(x^\)</span>', "<p>$x_i$</p>"]
)
def test_a_bad_formula_would_be_noticed(reader, formula):
    page = reader.page
    page.goto(reader.home + "docs/conventions.html")
    assert not page.evaluate(_UNRENDERED)
    page.locator("article").evaluate("(article, html) => article.insertAdjacentHTML('beforeend', html)", formula)
    page.evaluate("MathJax.typesetPromise()")
    assert len(page.evaluate(_UNRENDERED)) == 1


def test_a_reader_finds_a_term_and_opens_an_answer(reader):
    page = reader.page
    page.goto(reader.home + "search.html?q=prevalence")
    expect(page.get_by_text("Search finished")).to_be_visible()
    assert not page.locator("#search-results a[href*='solutions/']").count()
    page.locator("#search-results a[href*='notebooks/01_metrics.html']").first.click()
    answer = page.locator("article details").first
    expect(answer.locator("p").first).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("p").first).to_be_visible()
    assert not reader.faults


def test_the_menu_opens_on_a_phone(reader):
    page, size = reader.page, reader.page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    try:
        page.goto(reader.home + "notebooks/01_metrics.html")
        assert not page.evaluate(_UNRENDERED)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.locator(".primary-toggle:visible").click()
        expect(page.get_by_role("link", name="start here").first).to_be_in_viewport(timeout=10_000)
    finally:
        page.set_viewport_size(size)


def test_the_formula_sheet_prints_on_one_page(reader):
    reader.page.goto(reader.home + "docs/formulas.html")
    reader.page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper))) == 1


def test_a_warning_stops_the_build(tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/index.md").write_text("# Title\n\n[Gone](gone.ipynb) ![](index.md)\n")
    with pytest.raises(ValueError, match=r"(?s)no alternative text.*gone\.ipynb"):
        builder.render(tmp_path / "sources", tmp_path / "html")


def test_a_build_replaces_only_its_own_files(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.html").touch()
    builder.publish(tmp_path / "old", tmp_path / "out")
    (tmp_path / "out/CNAME").touch()
    builder.publish(tmp_path / "new", tmp_path / "out")
    assert sorted(path.name for path in tmp_path.glob("out/[!.]*")) == ["CNAME", "new.html"]
    with pytest.raises(ValueError, match="something other than this site"):
        builder.build(tmp_path / "old")
