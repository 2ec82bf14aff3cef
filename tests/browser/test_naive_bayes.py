"""The spam filter's script against scikit-learn, and the page under a reader's hands."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from content.naive_bayes import model
from content.naive_bayes.message import BARS, EXAMPLES, prior, smoothing, spam_filter
from tests.support.scripts import ScriptRunner
from tests.support.sites import REPOSITORY

CHART_TEXT_FAULTS = (REPOSITORY / "tests/browser/chart_text.js").read_text(encoding="utf-8")
COUNTER = CountVectorizer(token_pattern=r"\w+(?:'\w+)*|[£$€]").fit(model.MESSAGES)
BAGS = COUNTER.transform(model.MESSAGES)


@pytest.fixture(scope="module")
def run(browser):
    with browser.new_page() as page:
        yield ScriptRunner(page, spam_filter)


def message(text):
    return {"message": [{"text": text}]}


def written(bar):
    return Decimal(bar["amount"].replace("−", "-").replace("unknown", "0"))


def log_odds(text, smoothing=smoothing.default, prior=prior.default):
    oracle = MultinomialNB(alpha=smoothing, class_prior=[1 - prior, prior]).fit(BAGS, model.IS_SPAM)
    return np.diff(oracle.predict_joint_log_proba(COUNTER.transform([text]))).item()


def test_the_baked_opening_is_the_browsers(run):
    assert run()["tables"]["bars"] == [pytest.approx(row) for row in run.baked["bars"]]
    baked, live = run.opening_readouts()
    assert baked == live


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.sampled_from([*model.MESSAGES, "zyx", "constructor __proto__", "<b>"]), max_size=4).map(
        " ".join
    ),
    st.sampled_from(smoothing.values),
    st.sampled_from(prior.values),
)
def test_the_bars_add_up_to_scikit_learns_verdict(run, text, smoothing, prior):
    *bars, verdict = run(message(text), smoothing=smoothing, prior=prior)["tables"]["bars"]
    assert len(bars) <= BARS + 1
    assert [bar["start"] for bar in bars] == [0, *(bar["end"] for bar in bars[:-1])]
    assert [bars[-1]["end"], verdict["end"]] == pytest.approx(
        [log_odds(text, smoothing, prior)] * 2, abs=1e-9
    )
    assert sum(map(written, bars)) == written(verdict) == Decimal(f"{verdict['end']:.2f}")
    assert all(abs(float(written(bar)) - bar["end"] + bar["start"]) <= 0.01 for bar in bars)


@pytest.mark.parametrize("text", EXAMPLES.values(), ids=EXAMPLES)
def test_every_prior_adds_up_as_written_and_moves_no_word(run, text):
    amounts = [[*map(written, run(message(text), prior=each)["tables"]["bars"])] for each in prior.values]
    for first, *rest, total in amounts:
        assert first + sum(rest) == total
        assert rest == amounts[0][1:-1]


def test_a_verdict_that_shows_as_zero_is_a_toss_up_and_solves_nothing(run):
    text = "claim free prize sorry"
    result = run(message(text), prior=1 / (1 + np.exp(log_odds(text, prior=0.5) + 0.004)))
    assert result["tables"]["bars"][-1]["amount"] == "+0.00"
    assert result["readouts"]["verdict"] == "Toss-up"
    assert not result["flags"]["smuggled"]


def test_the_script_knows_every_training_word(run):
    text = " ".join(model.MESSAGES)
    result = run(message(text))
    assert result["readouts"]["remark"] == "The filter knows every word."
    assert result["tables"]["bars"][-1]["end"] == pytest.approx(log_odds(text))


@pytest.mark.parametrize("typed", ["I’M FREE", "i'm\nfree!!!", "'I'm' \uff46ree", "I'm fr\u200bee 🎉"])
def test_the_way_of_typing_makes_no_difference(run, typed):
    assert run(message(typed)) == run(message("i'm free"))


@pytest.mark.parametrize(
    ("text", "probability", "remark"),
    [
        ("", "30.0%", "There are no words"),
        (" ?! 🙂", "30.0%", "There are no words"),
        ("नमस्ते 你好", "30.0%", "The filter knows none"),
        ("free " * 1000, "over 99.9%", "The filter knows every word"),
        ("sorry " * 800 + "x" * 200, "under 0.1%", f"Unknown, and so ignored: {'x' * 16}…."),
    ],
    ids=["empty", "no words", "other scripts", "long spam", "long word"],
)
def test_awkward_messages_get_a_sentence(run, text, probability, remark):
    readouts = run(message(text))["readouts"]
    assert readouts["probability"] == probability
    assert readouts["remark"].startswith(remark)


def test_the_challenges_answer_solves_it(run):
    assert not run(message("claim free prize"))["flags"]["smuggled"]
    assert not any(run(smoothing=each)["flags"]["smuggled"] for each in smoothing.values)
    assert run(message("claim free prize sorry, sorry, sorry, I think I was late"))["flags"]["smuggled"]


@pytest.mark.parametrize("width", [320, 1280])
def test_no_known_word_is_cut(open_lesson, width):
    tab = open_lesson("naive-bayes", width=width)
    figure = tab.figure("spam-filter")
    longest = sorted(model.VOCABULARY, key=len)[-BARS:]
    for times, count in [(1, ""), (12, "12 × ")]:
        figure.element.get_by_role("textbox").fill(" ".join(longest * times))
        figure.settle()
        assert {count + word for word in longest} <= {
            *figure.element.locator(".chart text").all_text_contents()
        }
        assert figure.element.evaluate(CHART_TEXT_FAULTS) == []
    for other in tab.figures():
        assert "…" not in "".join(other.element.locator(".chart text").all_text_contents()), other.name


def test_typing_moves_the_verdict_and_html_stays_text(open_lesson):
    tab = open_lesson("naive-bayes")
    figure = tab.figure("spam-filter")
    text = "<img src=x onerror=alert(1)> Sorry, the <b>train</b> is late"
    figure.element.get_by_role("textbox").fill(text)
    figure.settle()
    assert figure.readout("probability") == f"{1 / (1 + np.exp(-log_odds(text))):.1%}"
    assert figure.readout("verdict") == "Ham"
    assert "onerror" in figure.readout("remark")
    assert figure.element.locator("img").count() == 0
    assert "unknown" in figure.element.locator(".chart text").all_text_contents()
