"""The manual's links lead somewhere, and the guide names only what exists."""

import re

from shell import SOURCE, run

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")]
GUIDE = SOURCE / "docs" / "guide"


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def is_reached(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", prose_of(page))]
    broken = [(page.name, link) for page, link in links if not is_reached(page, link)]
    assert links and not broken, broken


def test_the_guide_names_only_what_the_headers_have():
    headers = " ".join(path.read_text() + path.stem for path in SOURCE.glob("include/fedwarp/*.h"))
    named = {name for page in GUIDE.glob("*.md")
             for name in re.findall(r"(?i)\b(?:fw|hla)_\w*[a-z]\b", prose_of(page))}
    unknown = named - set(re.findall(r"\w+", headers))
    assert len(named) > 30 and not unknown, unknown


def test_the_guide_has_every_option_of_the_tools(tmp_path):
    options = re.findall(r"(?m)^  (--[\w-]+)", run("fedwarp scale --help; fedwarp report --help", tmp_path))
    assert options and not [option for option in options if f"`{option}" not in (GUIDE / "studies.md").read_text()]
