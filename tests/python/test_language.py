"""One process can change its language at any time."""

import pytest

import bouton


@pytest.fixture(autouse=True)
def restore_language():
    yield
    bouton.set_language("en")


def message_of(work):
    with pytest.raises(bouton.InputError) as caught:
        work()
    return str(caught.value)


@pytest.mark.parametrize(
    "words",
    [
        lambda: bouton.solve("nim", 3, 4, 5).verdict,
        lambda: bouton.solve("kayles", 7, explain=True).explanation[0],
        lambda: message_of(lambda: bouton.solve("nim", -1)),
        lambda: message_of(lambda: bouton.solve("bash", 5, params={"speed": 1})),
    ],
)
def test_the_words_follow_the_language(words):
    said = []
    for language in ("en", "zh", "en"):
        bouton.set_language(language)
        said.append(words())
    assert said[0] == said[2] and said[0].isascii() and not said[1].isascii()


def test_a_refuted_function_is_told_of_in_chinese():
    bouton.set_language("zh")
    result = bouton.check("bash", range(9), m=3, win=lambda n: n % 3 != 0)
    assert "非必胜" in str(result) and "win" not in str(result)
    assert (result.counterexample.claimed, result.counterexample.exact) == ("no win", "win")
