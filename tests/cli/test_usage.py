"""What a mistake on the command line is answered with."""

from typer.testing import CliRunner

from coursemake.cli.main import app


def test_a_bad_choice_is_told_with_the_choices_and_no_name_of_an_exception():
    done = CliRunner().invoke(app, ["export", "word"])
    assert done.exit_code == 2
    assert "': 'word' is not one of 'anki', 'qti'" in done.output
