import json
from pathlib import Path

from cluewright.agent.blog import to_blog
from cluewright.agent.cli import main
from cluewright.formats.puzzles import read_puzzle

EXAMPLE = Path(__file__).parents[2] / "docs/example.xd"


def test_a_blog_has_every_clue_with_its_parse_and_markup_stays_text(capsys):
    assert main(["grid", str(EXAMPLE), "--json", "--workers", "1"]) == 0
    solved = json.loads(capsys.readouterr().out)
    assert main(["grid", str(EXAMPLE), "--blog", "--workers", "1"]) == 0
    blog = capsys.readouterr().out
    assert "## Across" in blog and "## Down" in blog
    for entry in solved["entries"]:
        assert f"**{entry['answer']}**" in blog and (not entry["proved"] or f"*{entry['definition']}*" in blog)

    solved["entries"][0] |= {"clue": "<b>[x](y)</b> *bold*", "derivation": None}
    assert r"\<b\>\[x\](y)\</b\> \*bold\*" in to_blog(read_puzzle(EXAMPLE), solved)
    assert main(["grid", str(EXAMPLE), "--blog", "--json"]) == 2
