"""The static site builds without a warning, and reads well in Chromium with no other host to call on."""

import re
from functools import cache
from types import SimpleNamespace
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit
from zipfile import ZipFile

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from docutils.core import publish_doctree
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from prlib.course import ROOT
from prlib.practice.flashcards import load_cards
from tests.browser import chromium
from tests.support import BLANKS, CHAPTERS, LABS, NOTEBOOKS, SOLUTIONS, read
from tools import site as builder
from tools.address import Repository, set_up_for_colab
from website.docstrings import as_rst

pytestmark = pytest.mark.slow

DOCS = sorted(ROOT.glob("docs/*.md"))


def address(path):
    return path.relative_to(ROOT).with_suffix(".html").as_posix()


@pytest.fixture(scope="module")
def built(site_folder):
    names = [path.relative_to(site_folder).as_posix() for path in sorted(site_folder.rglob("*.html"))]
    soup = cache(lambda name: BeautifulSoup((site_folder / name).read_text(encoding="utf-8"), "html.parser"))
    pages = [name for name in names if not name.startswith(("_", "downloads/"))]
    return SimpleNamespace(folder=site_folder, pages=pages, soup=soup)


@pytest.fixture(scope="module")
def reader(site):
    """Chromium on the site. `faults` gathers what goes wrong."""
    faults = []

    def refuse(route):
        faults.append(f"{page.url} asks for {route.request.url}")
        route.abort()

    with chromium() as page:
        page.context.route(re.compile(f"^(?!{re.escape(site)})"), refuse)
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        page.on("console", lambda log: log.type == "error" and faults.append(f"{log.location}: {log.text}"))
        yield SimpleNamespace(page=page, home=site, faults=faults)


def test_the_menu_has_all_but_the_solutions(built):
    menu = {link["href"] for link in built.soup("index.html").select(".bd-docs-nav a")}
    modules = ["metrics", "validation", "bias_variance", "naive_bayes", "kernels", "svm", "outliers"]
    modules += ["datasets", "tables", "practice"]
    assert menu >= {*map(address, NOTEBOOKS + BLANKS + LABS + DOCS), *(f"api/{name}.html" for name in modules)}
    assert not [link for link in menu if "solutions" in link]
    assert set(map(address, SOLUTIONS)) <= set(built.pages)


def test_the_site_is_under_150_megabytes(built):
    assert sum(path.stat().st_size for path in built.folder.rglob("*") if path.is_file()) < 150e6


def test_every_link_leads_to_a_file_and_its_anchor(built):
    anchors = cache(lambda name: {tag["id"] for tag in built.soup(name).select("[id]")})
    broken = []
    for name in built.pages:
        for tag in built.soup(name).select("[href], [src]"):
            link = tag.get("href") or tag.get("src") or ""
            if not urlsplit(link).scheme:
                target, anchor = map(unquote, urldefrag(urljoin(name, link)))
                if not (built.folder / urlsplit(target).path).is_file() or (anchor and anchor not in anchors(target)):
                    broken.append((name, link))
    assert not broken


def test_every_figure_shows_with_its_own_description(built):
    for path in NOTEBOOKS + BLANKS + SOLUTIONS:
        outputs = [output for cell in read(path).cells for output in cell.get("outputs", [])]
        described = [output.data["text/plain"] for output in outputs if "image/png" in output.get("data", {})]
        shown = [image["alt"] for image in built.soup(address(path)).select(".cell_output img")]
        assert [text.split() for text in shown] == [text.split() for text in described], path
        assert shown or path not in NOTEBOOKS, path


def test_every_card_is_there_and_folded(built):
    for cards in ROOT.glob("exercises/cards/*.toml"):
        [page] = built.folder.glob(f"flashcards/??_{cards.stem}.html")
        assert len(built.soup(f"flashcards/{page.name}").select("article details:not([open])")) == len(
            load_cards(cards.stem)
        )


def test_the_reference_has_our_inherited_methods_and_not_scikit_learns(built):
    names = {
        tag["id"].removeprefix("prlib.naive_bayes.") for tag in built.soup("api/naive_bayes.html").select("dt[id]")
    }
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


def test_every_page_renders_without_a_fault(built, reader):
    page, faults = reader.page, []
    # Colours are slow to check and come from shared styles, so the longest page of each folder stands for the rest.
    by_length = sorted(built.pages, key=lambda name: (built.folder / name).stat().st_size)
    samples = {name.rpartition("/")[0]: name for name in by_length}.values()
    for name in built.pages:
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


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("hinge", "05_svm.html#the-soft-margin"),
        (".632", "02_validation.html#out-of-bag-632-and-632"),
        ("McNemar’s test", "02_validation.html#comparing-two-models"),
        ("standardize", "02_validation.html#standardising"),
        ("standardisation", "02_validation.html#standardising"),
        ("F1 score", "01_metrics.html#one-number"),
        ("F-score", "01_metrics.html#one-number"),
        ("p-value", "02_validation.html#comparing-two-models"),
        ("knn", "01_metrics.html#averaging-over-classes"),
        ("nearest neighbors", "02_validation.html#nearest-neighbours"),
        ("bias variance tradeoff", "03_bias_variance.html#the-decomposition"),
        ("SVM", "05_svm.html#a-boundary-and-nothing-else"),
        ("PREVALENCE", "01_metrics.html#prevalence"),
        ("eigenvalues", "primer.html#matrices-and-eigenvalues"),
    ],
)
def test_a_search_leads_first_to_the_section_that_teaches_it(reader, query, section):
    reader.page.goto(f"{reader.home}search.html?q={quote(query)}")
    expect(reader.page.get_by_text("Search finished")).to_be_visible()
    links = reader.page.locator("#search-results a").evaluate_all("links => links.map(link => link.href)")
    assert links[0] == f"{reader.home}notebooks/{section}"
    assert not [link for link in links if "solutions/" in link]


@pytest.mark.parametrize("query", ["<img src=x onerror=alert(1)>", "(a+*[\\", "zzyzx", "漢字😀"])
def test_a_query_stays_text(reader, query):
    reader.page.goto(f"{reader.home}search.html?q={quote(query)}")
    expect(reader.page.locator("#search-status")).to_contain_text(f"No section has “{query}”")
    assert not reader.faults


def test_the_downloads_are_the_course(built):
    files = {
        link["href"].rpartition(".")[2]: link["href"] for link in built.soup("downloads.html").select("[download]")
    }
    held = {kind: ZipFile(built.folder / files[kind]).namelist() for kind in ("whl", "zip", "apkg")}
    assert "prlib/course/notebooks/05_svm.ipynb" in held["whl"] and "collection.anki2" in held["apkg"]
    offered = {link["href"] for link in built.soup("downloads.html").select("[download]")}
    assert offered >= {f"downloads/{path.stem}.{kind}" for path in CHAPTERS for kind in ("html", "pdf")}
    for path in NOTEBOOKS + BLANKS + LABS:
        assert f"pattern-recognition/{path.relative_to(ROOT).as_posix()}" in held["zip"]
        link = built.soup(address(path)).select_one(".launch [download]")["href"]
        assert (built.folder / urljoin(address(path), link)).read_bytes() == path.read_bytes()


def test_with_a_repository_a_page_links_to_binder_and_colab(tmp_path):
    (tmp_path / "sources/notebooks").mkdir(parents=True)
    (tmp_path / "sources/index.md").write_text("# Title\n\n```{toctree}\nnotebooks/one\n```\n")
    home, notebook = Repository("some-university/course", "v1.0"), new_notebook(cells=[new_markdown_cell("# One")])
    notebook.metadata = read(NOTEBOOKS[0]).metadata
    set_up_for_colab(notebook, home)
    nbformat.write(notebook, tmp_path / "sources/notebooks/one.ipynb")
    builder.render(tmp_path / "sources", tmp_path / "html", home)
    page = BeautifulSoup((tmp_path / "html/notebooks/one.html").read_text(encoding="utf-8"), "html.parser")
    assert [link["href"] for link in page.select(".launch a")][:2] == [
        "https://mybinder.org/v2/gh/some-university/course/v1.0?urlpath=lab/tree/notebooks/one.ipynb",
        "https://colab.research.google.com/github/some-university/course/blob/v1.0/notebooks/one.ipynb",
    ]
    assert "subprocess" not in page.get_text()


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


def test_the_formula_sheet_prints_on_two_sides(reader):
    reader.page.goto(reader.home + "docs/formulas.html")
    reader.page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper))) <= 2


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
