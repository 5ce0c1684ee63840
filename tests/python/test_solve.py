"""Solving, counting and listing, beside the command and published values."""

import itertools
import json
import math
import pickle
import subprocess

import gridcert
import numpy as np
import pytest
from gridcert import BadInputError, Model


def command(*arguments, stdin=""):
    done = subprocess.run(["gridcert", *arguments], input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_headline_answers():
    assert gridcert.solve(9, 9).value == 42
    answer = gridcert.solve(8, 8, rule="cover:knight")
    assert (answer.status, answer.value, answer.lower, answer.upper) == ("optimal", 12, 12, 12)
    assert type(answer.value) is int
    assert "".join(answer.board.rows).count("X") == 12
    assert gridcert.__version__ in command("--version")


@pytest.mark.parametrize(
    ("puzzle", "arguments"),
    [
        ({"length": 7, "height": 4, "rule": "life", "wrap": "length"}, "7 4 --wrap length"),
        ({"length": 6, "rule": "pack:T4"}, "6 6"),
        ({"triangle": 7, "rule": "cover:grid"}, "--triangle 7"),
        ({"hexagon": 3, "rule": "run:3"}, "--hexagon 3"),
    ],
)
def test_boards_pictures_and_counts_are_those_of_the_command(puzzle, arguments):
    arguments = [*arguments.split(), "--rule", puzzle["rule"]]
    answer = gridcert.solve(**puzzle)
    assert f"{answer.board}\n" == command("board", *arguments)
    goal = json.loads(command("solve", *arguments, "--json"))["goal"]
    caption = f"{goal}: {answer.value}"
    assert answer.board.svg(caption) == command("board", *arguments, "--svg", "-")
    tally = gridcert.count(**puzzle, up_to_symmetry=True)
    theirs = json.loads(command("count", *arguments, "--up-to-symmetry", "--json"))
    assert (tally.count, tally.boards) == (int(theirs["count"]), int(theirs["boards"]))


def test_a_rule_is_a_name_a_line_a_text_a_file_or_several(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kings").write_bytes("XXX\r\n.X.\r\n".encode("utf-16"))
    (tmp_path / "tee.txt").write_text("XXX\n.X.\n")
    (tmp_path / "TEE").write_text("XXX\n.X.\n")
    tee = gridcert.solve(6, rule="avoid:T4").value
    for rule in "XXX\n.X.", "tee.txt", "TEE", tmp_path / "tee.txt", type(tmp_path)("kings"):
        assert gridcert.solve(6, rule=rule).value == tee
    assert gridcert.solve(6, rule="kings").value == 9 != tee
    assert gridcert.solve(6, rule="XX", time_limit=math.inf).value == 18
    assert gridcert.solve(8, rule="each X sees ..1 X by king").value == 26
    assert gridcert.solve(8, rule=["cover:knight", "apart:knight"]).value == 14


def test_a_shape_is_a_text_a_file_lists_or_an_array(tmp_path):
    text = "..#..\n.....\n.X...\n...\n"
    (file := tmp_path / "shape.txt").write_text(text)
    cells = [list(row) for row in text.split()]
    padded = np.array([list(row.ljust(5, "#")) for row in text.split()])
    for shape in text, file, str(file), text.split(), text.splitlines(True), cells, padded:
        assert gridcert.solve(shape=shape, rule="run:4").value == 14

    rows, columns = np.indices((9, 7))
    disc = (rows - 4) ** 2 + (columns - 3) ** 2 < 15
    drawn = "".join("".join("#."[int(cell)] for cell in row) + "\n" for row in disc)
    for mask in disc, disc.astype(np.uint8), disc.astype(float), disc.tolist(), list(disc):
        answer = gridcert.solve(shape=mask)
        assert answer.value == int(command("solve", "--shape", "-", stdin=drawn))
        assert ((np.array(answer.board.cells) != "#") == disc).all()
    assert gridcert.solve(np.int64(9), np.int8(9)).value == 42


def test_hexagons_go_by_row_and_column_in_lists_and_as_drawn_in_text():
    rule = ["grid hex", "cover:grid"]
    value = gridcert.solve(triangle=5, rule=rule).value
    lines = [" " * (4 - row) + ". " * (row + 1) for row in range(5)]
    for shape in np.tri(5), lines, "\n".join(lines):
        assert gridcert.solve(shape=shape, rule=rule).value == value
    with pytest.raises(BadInputError, match="only a whole parallelogram wraps"):
        gridcert.solve(shape=np.tri(5), rule=rule, wrap="both")


def test_a_model_from_lists_agrees_with_brute_force():
    random = np.random.default_rng(1)
    for relation, holds in ("<=", np.less_equal), (">", np.greater), ("==", np.equal):
        gains, matrix = random.integers(-9, 10, 8), random.integers(-2, 4, (2, 8))
        bounds = matrix @ random.integers(0, 2, 8) - (relation == ">")
        every = itertools.product((0, 1), repeat=8)
        fillings = [x for x in every if holds(matrix @ x, bounds).all()]
        least = min(gains @ x for x in fillings)
        best = {x for x in fillings if gains @ x == least}
        rows = [(matrix[k].tolist(), relation, bounds[k]) for k in range(2)]
        model = Model(minimize=gains, constraints=rows)
        assert gridcert.solve(model=model).value == least
        assert gridcert.count(model=model).count == len(best)
        found = [board.assignment for board in gridcert.boards(model=model)]
        assert {tuple(x[k] for k in range(8)) for x in found} == best


def test_a_model_has_any_variables_and_may_be_a_text():
    names = ["b ;", (0, 1), *range(11)]
    model = Model(maximize={"b ;": 2, (0, 1): 3}, constraints=[(dict.fromkeys(names, 1), "<=", 1)])
    assert gridcert.solve(model=model).board.assignment == {n: int(n == (0, 1)) for n in names}
    assert gridcert.count(model=Model(constraints=[([0, 0, 1], ">=", 1), ({}, "=", 0)])).count == 4
    board = gridcert.solve(model="max: +3 b +2 a ;\n+1 a +1 b <= 1 ;\n").board
    assert board.assignment == {"a": 0, "b": 1}
    assert board._repr_svg_() is None


def test_no_legal_board_is_an_answer():
    rule = "each cell sees 1 X by grid"
    answer = gridcert.solve(3, rule=rule)
    assert (answer.status, answer.value, answer.board) == ("infeasible", None, None)
    assert gridcert.count(3, rule=rule).count == 0
    assert list(gridcert.boards(3, rule=rule)) == []


def test_an_undecided_answer_has_bounds_and_no_value():
    answer = gridcert.solve(40, rule="life", settings={"work-limit": 20}, certificate=True)
    assert (answer.status, answer.value) == ("bounds", None)
    assert answer.lower == "".join(answer.board.rows).count("X") < answer.upper
    assert gridcert.check(answer.certificate).status == "bounds"
    tally = gridcert.count(40, rule="life", time_limit=0.1)
    assert (tally.status, tally.value, tally.count) == ("bounds", None, None)
    assert "time limit" in tally.reason
    assert "memory limit" in gridcert.solve(4000, rule="life", memory_limit=1).reason
    with pytest.raises(gridcert.UndecidedError, match="time limit"):
        list(gridcert.boards(40, rule="life", time_limit=0.1))


def test_values_and_counts_are_exact_at_any_size():
    side = 2**31 - 1
    answer = gridcert.solve(side, rule="run:4")
    assert (answer.value, answer.board) == (3074457342754947073, None)
    tally = gridcert.count(150, 100, rule="most 0 X\neach X sees ..8 X by king")
    assert tally.count == 2**15000
    assert len(repr(tally)) > 15000 * math.log10(2)


def test_a_window_of_a_giant_board():
    board = gridcert.solve(10**9, window=(5, 10**9 - 7, 3, 7)).board
    window = ["--window", "5", str(10**9 - 7), "3", "7"]
    assert f"{board}\n" == command("board", str(10**9), str(10**9), *window)
    assert board.svg().startswith("<svg")


def test_a_window_keeps_the_numbers_of_tiles():
    whole = gridcert.solve(6, rule="pack:L3").board
    part = gridcert.solve(6, rule="pack:L3", window=(1, 1, 3, 3)).board
    assert part.tiles == tuple(row[1:4] for row in whole.tiles[1:4])
    assert str(part).split() == [f"L{number}" for row in part.tiles for number in row]
    assert part.svg().startswith("<svg")


def test_the_iterator_gives_each_board_once_and_only_as_it_is_asked():
    queens = list(gridcert.boards(8, rule="queens"))
    assert len(queens) == len(set(queens)) == 92
    assert len(list(gridcert.boards(8, rule="queens", up_to_symmetry=True))) == 12
    tilings = list(itertools.islice(gridcert.boards(12, rule="pack:I2"), 500))
    assert len(set(tilings)) == 500
    assert max(map(max, tilings[0].tiles)) == 72


def test_an_answer_can_be_sent_to_another_process():
    answer = gridcert.solve(5, rule="pack:L3")
    copy = pickle.loads(pickle.dumps(answer))
    assert copy == answer
    assert copy.board._repr_svg_() == answer.board.svg()


def test_a_search_starts_from_a_board_and_keeps_its_work(tmp_path):
    best = gridcert.solve(12, rule="life").board
    off = dict.fromkeys(["parts", "sat", "ilp", "flips", "roam", "wander", "panels"], 0)
    assert gridcert.solve(12, rule="life", settings=off).lower < 76
    assert gridcert.solve(12, rule="life", settings=off, start=best).lower == 76
    assert gridcert.solve(6, rule="life", work=tmp_path / "work", method="dp").value == 18
    assert any((tmp_path / "work").iterdir())


def test_a_picture_keeps_text_as_text_and_replaces_only_a_picture(tmp_path):
    board = gridcert.solve(3).board
    assert "<script" not in board.svg("<script>alert(1)</script>")
    board.save_svg(file := tmp_path / "a.svg")
    board.save_svg(file, "again")
    assert file.read_text() == board.svg("again")
    file.write_text("mine")
    with pytest.raises(BadInputError, match="stays as it is"):
        board.save_svg(file)
    assert file.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"length": 0}, BadInputError, "length must be from 1 to 2147483647, not '?0"),
        ({"length": 2**70}, BadInputError, "length must be"),
        ({"length": 2.5}, TypeError, "length must be a whole number, not 2.5"),
        ({}, BadInputError, "give a board"),
        ({"height": 3}, BadInputError, "needs a length"),
        ({"length": 3, "triangle": 3}, BadInputError, "only one of"),
        ({"triangle": 3, "wrap": "both"}, BadInputError, "does not wrap"),
        ({"length": 3, "wrap": "torus"}, BadInputError, "one of none, length, height, both"),
        ({"length": 3, "method": "guess"}, BadInputError, "not 'guess'"),
        ({"length": 3, "rule": "kigns"}, BadInputError, "nearest names are: kings"),
        ({"length": 3, "rule": "kings\0"}, BadInputError, "holds a NUL"),
        ({"length": 3, "rule": "XX\n\neach X sees 1 X by kign"}, BadInputError, "line 3: 'kign'"),
        ({"length": 3, "rule": []}, BadInputError, "empty"),
        ({"length": 3, "rule": 3}, TypeError, "not 3"),
        ({"length": 3, "timelimit": 1}, TypeError, "no keyword 'timelimit'"),
        ({"length": 3, "time_limit": -1}, BadInputError, "time-limit must be"),
        ({"length": 3, "settings": {"lagg": 1}}, BadInputError, "no setting 'lagg'"),
        ({"length": 3, "window": (2, 2, 2, 2)}, BadInputError, "not within rows"),
        ({"length": 3, "start": ["XXX", "...", "..."]}, BadInputError, "fills a forbidden set"),
        ({"length": 3, "theorem": "a.cert"}, TypeError, "Theorem.load"),
        ({"shape": "..\n.?"}, BadInputError, "shape: line 2: .*'\\?'"),
        ({"shape": [[1, 1], [1, 2]]}, BadInputError, r"cell at \(1, 1\).* is 2"),
        ({"shape": np.ones(3)}, BadInputError, "two dimensions"),
        ({"shape": np.ones((2, 2, 2))}, BadInputError, r"cell at \(0, 0\)"),
        ({"shape": []}, BadInputError, "shape"),
        ({"model": "max: x y ;", "rule": "kings"}, BadInputError, "takes no rule"),
        ({"length": 3, "rule": ["XXX", ".X."]}, BadInputError, "rows of one pattern"),
        ({"length": 3, "wrap": True}, TypeError, "wrap must be a str"),
        ({"length": 3, "start": gridcert.solve(3)}, BadInputError, r"give its \.board"),
        ({"shape": {(0, 0), (0, 1)}}, BadInputError, "no row"),
        ({"shape": "missing.txt"}, BadInputError, r"missing\.txt: No such file"),
        ({"model": "max: x ;", "window": (0, 0, 1, 1)}, BadInputError, "no window"),
        ({"model": Model()}, BadInputError, "no variable"),
    ],
)
def test_bad_input_is_an_exception_that_names_it(arguments, error, message):
    with pytest.raises(error, match=message):
        gridcert.solve(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"maximize": [1, 0.5]}, "the objective, variable 1: 0.5 is no whole number"),
        ({"maximize": {5, 7}}, "a set is no sum"),
        ({"maximize": [1, 2], "constraints": [([1], "<=", 1)]}, "constraint 0 has 1 coeff"),
        ({"maximize": [1], "minimize": [1]}, "only one of"),
        ({"constraints": [([1], "<=", 1), ([1], "!=", 1)]}, "constraint 1: '!='"),
        ({"constraints": [([1], "<=", "1")]}, "constraint 0: '1' is no whole number"),
    ],
)
def test_a_bad_model_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        Model(**arguments)
