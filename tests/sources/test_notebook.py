import json

import pytest
from reading import documents, shown

from coursemake.core.errors import InputError
from coursemake.sources import notebook


def prose(source, **more):
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True), **more}


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": outputs}


def test_cells_keep_their_number_and_their_output(tmp_path):
    cells = [
        prose("The text and code are released under the CC0 license."),
        prose("< [Back](a.ipynb) | [Contents](index.ipynb) >"),
        prose("# Sums\n\nAdd $x$."),
        code("print(1); 2", {"text": ["0%\r1\n"]}, {"data": {"text/plain": "2", "a/json": {}}}),
        code("1/0", {"ename": "ZeroDivisionError", "evalue": "\x1b[31mby zero", "traceback": []}),
        code(""),
    ]
    [document] = documents(tmp_path, json.dumps({"cells": cells}), "a.ipynb")
    assert document.title == "Sums"
    assert shown(document.blocks) == (
        "credits[The text and code are released under the CC0 license.] | Add <math x>. | "
        "code:python(print(1); 2)=>1\n2 | code:python(1/0)=>ZeroDivisionError: by zero"
    )
    places = [block.place.within("a") for block in document.blocks]
    assert places == ["a, cell 1", "a, cell 3", "a, cell 4", "a, cell 5"]


def test_plots_and_attachments_are_embedded():
    cells = [
        prose("![A](attachment:a.png)", attachments={"a.png": {"image/png": "b25l"}}),
        code("plot()", {"data": {"image/png": "dHdv\n", "text/plain": "<Figure>"}}),
    ]
    source = {"cells": cells, "metadata": {"kernelspec": {"language": "R"}}}
    [document], media = notebook.read(json.dumps(source).encode(), "a.ipynb")
    first, listing, second = document.blocks
    keys = [figure.spans[0].href.removeprefix("embedded:") for figure in (first, second)]
    assert [media[key] for key in keys] == [b"one", b"two"]
    assert (listing.language, listing.output) == ("r", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"cells": [,', r"a\.ipynb:2: this is not a notebook"),
        ('{"cells": 3}', "format 4: cells"),
    ],
)
def test_a_broken_notebook_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        documents(tmp_path, text, "a.ipynb")
