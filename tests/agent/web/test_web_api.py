"""The JSON API, over a real socket."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import sample_puzzles
from web_server import serving

from cluewright.agent.cli import main

CLUE = "Vehicle and dog make floor covering (6)"
ANSWERS = {CLUE: "CARPET", "Beer holding bishop is competent (4)": "ABLE", "Cooked meat for side (4)": "TEAM"}


@pytest.fixture
def api():
    with serving() as url, httpx.Client(base_url=f"{url}/api", timeout=120, trust_env=False) as client:
        yield client


def upload(api, with_solution=True):
    data = sample_puzzles.ipuz_data()
    if not with_solution:
        del data["solution"]
    return f"/puzzles/{api.post('/puzzles', content=json.dumps(data)).json()['id']}"


def pencil(api, puzzle, word, row=0, column=0, down=False):
    cells = [(row + step * down, column + step * (not down)) for step in range(len(word))]
    letters = [{"row": y, "column": x, "letter": letter} for (y, x), letter in zip(cells, word, strict=True)]
    return api.put(f"{puzzle}/letters", json={"letters": letters})


def test_check(api):
    body = {"clue": "Quiet tinsel (6)", "answer": "SILENT"}
    assert api.post("/check", json=body).json()["faults"][0]["code"] == "missing_indicator"
    unread = api.post("/check", json=body | {"parse": "(TINSEL*"})
    assert unread.status_code == 400 and ">>>(TINSEL" in unread.json()["error"]


def test_solve_explain_verify_and_hint(api):
    assert api.post("/hint", json={"clue": CLUE}).json() == {"level": 1, "hint": 'The definition is "floor covering".'}
    assert api.get("/traces").json() == []
    solved = api.post("/solve", json={"clue": CLUE, "top": 2}).json()
    assert (solved["answer"], solved["proved"], len(solved["candidates"])) == ("CARPET", True, 2)
    assert api.post("/verify", json={"proof": solved["proof"]}).json()["proved"]
    assert not api.post("/explain", json={"clue": CLUE[:-4], "enumeration": 6, "answer": "runner"}).json()["proved"]
    assert "CARPET" not in api.get("/traces").text

    graph = api.get(f"/traces/{solved['trace']}").json()["graph"]
    path = ["read", "candidates", "wordplay", "formalise", "verify", "review", "decide"]
    assert [node["name"] for node in graph["nodes"] if node["visits"]] == path
    taken = {(edge["source"], edge["target"]) for edge in graph["edges"] if edge["taken"]}
    assert taken == set(zip(path, path[1:], strict=False))


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/solve", {}, "clue"),
        ("/solve", {"clue": "x " * 400}, "limit"),
        ("/solve", {"clue": CLUE, "letters": "C?"}, "disagree"),
        ("/hint", {"clue": CLUE, "level": 7}, "level"),
        ("/chats/one", {"message": " "}, "message"),
        ("/puzzles", {"not": "a puzzle"}, "puzzle|JSON"),
    ],
)
def test_bad_input_gets_one_line(api, path, body, cause):
    response = api.post(path, json=body)
    assert response.status_code == 400 and re.search(cause, response.json()["error"])


def test_other_hosts_and_origins_are_refused(api):
    own = str(api.base_url).removesuffix("/api/")
    assert api.get("/chats", headers={"Origin": own}).status_code == 200
    for headers in (
        {"Host": "puzzles.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "http://puzzles.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert api.post("/chats/one", json={"message": CLUE}, headers=headers).status_code == 403
    assert api.get("/chats").json() == []
    assert "default-src 'self'" in api.get(own).headers["content-security-policy"]


def test_sizes_are_bounded(api):
    assert api.post("/verify", json={"proof": "x" * 200_000}).status_code == 413
    chunks = (b" " * 50_000 for _ in range(4))
    assert api.post("/solve", content=chunks, headers={"Content-Type": "application/json"}).status_code == 413
    assert api.post("/puzzles", content=b" " * 5_000_001).status_code == 413
    assert api.post("/puzzles", content=json.dumps(sample_puzzles.ipuz_data()) + " " * 500_000).status_code == 200


def test_the_api_is_documented_and_unknown_names_are_404(api):
    assert "/api/puzzles/{name}/entries/{index}/hint" in api.get("/openapi.json").json()["paths"]
    assert {api.get(path).status_code for path in ("/puzzles/none", "/traces/none", "/none")} == {404}


def test_a_chat_streams_and_reads_no_files(api, tmp_path):
    events = [json.loads(line) for line in api.post("/chats/one/stream", json={"message": CLUE}).text.splitlines()]
    assert events[0]["text"] == events[-1]["result"]["reply"]
    assert api.get("/chats/one").json() == [events[-1]["result"]]
    (path := tmp_path / "one.puz").write_bytes(sample_puzzles.as_puz())
    assert "Puzzle tab" in api.post("/chats/one", json={"message": f"load {path}"}).json()["reply"]
    assert "Vehicle" in api.post("/chats/one", json={"message": "1a", "puzzle": upload(api)[9:]}).json()["reply"]
    api.delete("/chats/one")
    assert api.get("/chats").json() == []


def test_twenty_chats_at_once_keep_apart(api):
    def chat(number):
        clue, hints = list(ANSWERS)[number % 3], number % 4
        script = [f"hint: {clue}", *["another hint"] * hints, "I give up"]
        turns = [api.post(f"/chats/{number}", json={"message": each}).raise_for_status().json() for each in script]
        assert [turn["card"]["level"] for turn in turns] == [*range(1, hints + 2), 6]
        assert turns[-1]["card"]["answer"]["answer"] == ANSWERS[clue]
        assert api.get(f"/chats/{number}").json() == turns

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(chat, range(20)))


def test_turns_sent_at_once_to_one_chat_are_all_kept(api):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: api.post("/chats/one", json={"message": "thanks"}), range(8)))
    assert len(api.get("/chats/one").json()) == 8


@pytest.mark.parametrize("with_solution", [True, False])
def test_a_puzzle_keeps_its_answers_until_asked(api, with_solution):
    puzzle = upload(api, with_solution)
    sent = [api.get(puzzle).text, *(api.post(f"{puzzle}/entries/0/hint", json={}).text for _ in range(5))]
    pencil(api, puzzle, "CURLEW")
    verdict = api.post(f"{puzzle}/entries/0/check")
    sent += [verdict.text, api.post(f"{puzzle}/check").text, api.get("/traces").text]
    assert not re.search("CARPET|COAST|TEAM", re.sub(r"\W", "", "".join(sent)))
    assert verdict.json()["message"].startswith("No" if with_solution else "I doubt")
    assert verdict.json()["wrong"] == ([[0, 1], [0, 3], [0, 5]] if with_solution else [])

    assert api.post(f"{puzzle}/entries/0/hint", json={"level": 6}).json()["rows"][0] == "CARPET"
    taken_back = api.delete(f"{puzzle}/ink").json()
    assert taken_back["rows"][0] == "CURLEW" and taken_back["entries"][0]["card"]["answer"] is None


def test_solving_the_grid_fills_round_the_users_letters(api):
    puzzle = upload(api, with_solution=False)
    pencil(api, puzzle, "TEAM", column=5, down=True)
    *progress, last = map(json.loads, api.post(f"{puzzle}/solve").text.splitlines())
    view = last["result"]
    assert progress and tuple(view["rows"]) == sample_puzzles.SOLUTION and [0, 5] not in view["inked"]
    assert view["entries"][0]["card"]["answer"]["proved"]
    assert "I agree with 1 of your answers. I wrote 3 myself." in api.post(f"{puzzle}/check").json()["message"]


def test_letters_go_only_in_squares_and_survive_a_second_upload(api):
    puzzle = upload(api)
    assert pencil(api, puzzle, "car").status_code == 204
    assert {pencil(api, puzzle, "X", *cell).status_code for cell in ((1, 1), (-1, 0), (0, 6))} == {400}
    assert pencil(api, puzzle, "<").status_code == 400
    assert upload(api) == puzzle and api.get(puzzle).json()["rows"][0] == "CAR???"
    api.delete(puzzle)
    assert api.get(upload(api)).json()["rows"][0] == "??????"


def test_a_port_in_use_is_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "--port" in capsys.readouterr().err
