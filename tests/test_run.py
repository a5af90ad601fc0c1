import pytest
from pydantic import BaseModel

from factaudit import Settings
from factaudit.errors import BudgetError, Cancelled
from factaudit.run import Run


class Answer(BaseModel):
    text: str


def test_a_cap_stops_calls_and_is_said_once():
    run = Run(Settings(max_searches=1))
    with run.stage("research"):
        run.admit("search", dollars=0.01)
        for _ in range(2):
            with pytest.raises(BudgetError):
                run.admit("search")
    assert (run.usage.searches, run.usage.stages["research"].dollars) == (1, 0.01)
    assert len(run.warnings) == 1 and "max_searches" in run.warnings[0]


def test_a_request_is_made_once_and_its_reply_holds_no_key():
    run, calls = Run(Settings(keys={"SOME_API_KEY": "a-secret-of-ours"})), []

    def call():
        calls.append(1)
        return Answer(text="echo a-secret-of-ours")

    run.recall({"q": 1}, Answer, call)
    assert run.recall({"q": 1}, Answer, call).text == "echo [key]"
    assert len(calls) == 1


def test_a_cancelled_run_starts_no_stage():
    run = Run(Settings())
    run.cancel.set()
    with pytest.raises(Cancelled), run.stage("judge"):
        pass
