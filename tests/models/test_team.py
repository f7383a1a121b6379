"""A team carries its engine and its decision rule."""

from dataclasses import replace

from sample_clue import CLUE, PROOF, Scripted
from threadpoolctl import threadpool_info, threadpool_limits

import cluewright
from cluewright.models.decision import MostProofs
from cluewright.models.presets import team_of
from cluewright.models.roles import Stage, Team
from cluewright.models.settings import Settings

COINED = "Flurgle (4)"


def test_two_engines_live_in_one_process_and_each_home_has_its_own(tmp_path, monkeypatch):
    teams = {}
    for word in ("ROCK", "ABLE"):
        (tmp_path / word / "lexicon").mkdir(parents=True)
        (tmp_path / word / "lexicon" / "synonyms.txt").write_text(f"flurgle: {word}\n")
        monkeypatch.setenv("CLUEWRIGHT_HOME", str(tmp_path / word))
        teams[word] = team_of(Settings())
    for word in ("ROCK", "ABLE", "ROCK"):
        assert cluewright.solve(COINED, settings=teams[word]).answer == word
    assert cluewright.solve(COINED, settings=team_of(Settings(), teams["ROCK"].engine)).answer == "ROCK"


def test_the_rule_is_the_teams_and_by_default_the_presets():
    roles = Scripted([PROOF], DEFT=0.8, ABLE=0.1)
    stages = (Stage(roles, roles, roles),)
    team = Team(Settings(), stages)
    assert cluewright.solve(CLUE, settings=team).answer == "DEFT"
    assert cluewright.solve(CLUE, settings=replace(team, rule=MostProofs())).answer == "ABLE"
    assert cluewright.solve(CLUE, settings=Team(Settings(preset="paper"), stages)).answer == "ABLE"


def test_blas_has_one_thread_during_a_solve_and_the_callers_number_after():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]}

    class Watching(Scripted):
        def propose(self, *arguments):
            during.append(threads())
            return super().propose(*arguments)

    during, roles = [], Watching([PROOF], ABLE=0.9)
    team = Team(Settings(), (Stage(roles, roles, roles),))
    with threadpool_limits(2):
        before = threads()
        cluewright.solve(CLUE, settings=team)
        list(cluewright.solve_many([CLUE], workers=1))
        assert threads() == before and during[0] <= {1}
