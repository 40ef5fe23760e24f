"""The package says how it read a star, as the program does."""

import pickle
import warnings

import pytest

import bouton


def test_a_value_comes_with_a_warning():
    with pytest.warns(UserWarning, match=r"2\*3 is read as 2 \+ \*3"):
        assert str(bouton.value("2*3 + 1")) == "3*3"


@pytest.mark.parametrize(
    ("typed", "message"), [("2*3 == 6", r"2 \+ \*3"), ("3*-1", r"3 \* -1 .* 3\* - 1")]
)
def test_an_error_shows_the_readings(typed, message):
    with pytest.raises(bouton.InputError, match=message):
        bouton.value(typed)


def test_printed_values_and_arithmetic_are_silent():
    with warnings.catch_warnings(action="error"):
        game = pickle.loads(pickle.dumps(bouton.Value("2*3")))
        assert str(-1 * (game + 1) * 3) == "-9*3"
