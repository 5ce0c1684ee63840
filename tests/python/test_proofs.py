"""Scores, certificates and theorems."""

import subprocess

import gridcert
import numpy as np
import pytest
from gridcert import BadInputError, RejectedError, Theorem, UndecidedError


def test_a_legal_board_is_held_against_the_optimum():
    for board in (
        "XX.\n...\n..X\n",
        ["XX.", "...", "..X"],
        np.array([[1, 1, 0], [0, 0, 0], [0, 0, 1]]),
    ):
        score = gridcert.score(board)
        assert (score.legal, score.value, score.optimum, score.gap) == (True, 3, 6, 3)
    score = gridcert.score(np.ones((3, 3)), rule="cover:king")
    assert (score.value, score.optimum, score.gap) == (9, 1, 8)
    score = gridcert.score(np.zeros((40, 40)), rule="life", time_limit=0.1)
    assert (score.legal, score.optimum, score.gap) == (True, None, None)
    assert 0 <= score.lower < score.upper


def test_an_illegal_board_names_and_draws_its_fault():
    score = gridcert.score(["X..", ".X.", "..X"])
    assert (score.legal, score.at, score.optimum) == (False, ((0, 0), (1, 1), (2, 2)), None)
    assert "run of 3" in score.fault
    score = gridcert.score(["X..", "...", "..."], rule="cover:king")
    assert (score.at, score.fault) == (
        ((0, 2),),
        "the board breaks 'each empty sees 1.. X by king'",
    )
    assert "sees 0, against" in score._repr_svg_()
    assert "wrong shape" in gridcert.score([["L1", "L1", "L1"]], rule="pack:L3").fault
    with pytest.raises(BadInputError, match="3 columns"):
        gridcert.score(["X.."], 4, 1)


@pytest.mark.parametrize(
    "puzzle",
    [
        {"length": 5, "rule": "pack:L3", "wrap": "both"},
        {"hexagon": 3, "rule": "cover:grid"},
        {"shape": "#.._\n..X.\n....", "rule": "apart:rook"},
        {"length": 3, "rule": "pieces A\ntile B\nBB\n"},
        {"length": 1, "rule": "each X sees 1 X by king"},
        {"length": 4, "rule": "pieces C N\neach C sees 1 N by grid\neach N sees 0 N by king"},
    ],
)
def test_our_own_board_is_optimal_as_an_object_and_as_text(puzzle):
    board = gridcert.solve(**puzzle).board
    assert gridcert.score(board).gap == 0
    assert gridcert.score(str(board), **puzzle).board == board


def test_a_board_keeps_what_is_not_given_of_its_own_puzzle():
    queens = gridcert.solve(5, rule="queens").board
    assert gridcert.score(queens, 5, 5).optimum == 5
    assert gridcert.score(queens, rule="kings").optimum == 9
    torus = gridcert.solve(5, rule="kings", wrap="both").board
    assert gridcert.score(torus, rule="kings").optimum == 5
    assert gridcert.score(torus, wrap="none").optimum == 9
    for outline in {"triangle": 4}, {"shape": np.tri(4)}, {"length": 4}:
        board = gridcert.solve(rule=["grid hex", "cover:grid"], **outline).board
        assert gridcert.score(board, rule="cover:grid").gap == 0
    with pytest.raises(BadInputError, match="a model takes no drawing"):
        gridcert.score(gridcert.solve(model="max: x ;").board)


def test_an_array_needs_no_holes_of_its_own():
    mask = np.tri(4, dtype=bool)
    xs = np.array(gridcert.solve(shape=mask).board.cells) == "X"
    assert gridcert.score(xs, shape=mask).gap == 0
    with pytest.raises(BadInputError, match=r"\(0, 1\)"):
        gridcert.score(np.ones((4, 4)), shape=mask)


def test_a_certificate_passes_both_checkers_and_a_forgery_neither(tmp_path):
    text = gridcert.solve(8, rule="cover:knight", certificate=True).certificate
    (file := tmp_path / "a.cert").write_text(text)
    native = subprocess.run(["gridcert-check", file], capture_output=True, text=True, check=True)
    for given in text, text.encode(), file, str(file):
        claim = gridcert.check(given)
        assert (claim.status, claim.value, claim.boards) == ("optimal", 12, None)
        assert native.stdout.endswith(f"s VERIFIED {claim.text}\n")
    assert "each empty sees 1.. X by knight" in claim.comments.splitlines()

    file.write_text(text.replace("= 12", "= 11"))
    with pytest.raises(RejectedError, match=r"a\.cert: line \d+"):
        gridcert.check(file)
    with pytest.raises(RejectedError):
        gridcert.check(text[: len(text) // 2])
    with pytest.raises(BadInputError, match=r"missing\.cert"):
        gridcert.check("missing.cert")
    with pytest.raises(BadInputError, match="larger than the limit"):
        gridcert.check("/dev/zero", memory_limit=8)
    with pytest.raises(TypeError, match="certificate=True"):
        gridcert.check(gridcert.solve(3).certificate)


def test_a_certificate_of_a_count_and_of_no_board():
    tally = gridcert.count(6, rule="queens", up_to_symmetry=True, certificate=True)
    claim = gridcert.check(tally.certificate)
    assert (claim.value, claim.boards, claim.classes) == (6, 4, 1)
    none = gridcert.solve(3, rule="each cell sees 1 X by grid", certificate=True)
    assert gridcert.check(none.certificate).status == "infeasible"


def test_a_stored_theorem_answers_at_any_size():
    assert gridcert.theorem().value(10**6) == 500000000002
    cover = gridcert.theorem("cover:grid")
    assert cover.complete
    assert cover.value(10**6, 99) == (10**6 + 2) * 101 // 5 - 4
    triangles = gridcert.theorem("cover:grid", triangles=True)
    assert triangles.value(10**6) == (10**12 + 7 * 10**6) // 14 - 2
    with pytest.raises(BadInputError, match="one side"):
        triangles.value(3, 4)


def test_a_derived_theorem_is_used_saved_loaded_and_cited(tmp_path):
    rule = "dominate:king"
    theorem = gridcert.theorem(rule)
    assert theorem.value(10**9, 7) == 7 * 10**9 - 3 * -(-(10**9) // 3)
    assert theorem.formula
    assert theorem.save(file := tmp_path / "theorem.cert")
    assert file.read_text() == theorem.certificate
    assert Theorem.load(file) == theorem
    assert gridcert.check(file).status == "theorem"
    answer = gridcert.solve(10**9, 10**9, theorem=theorem, certificate=True)
    assert gridcert.check(answer.certificate, theorem=theorem).value == theorem.value(10**9)
    with pytest.raises(BadInputError, match="another rule"):
        gridcert.solve(9, rule="knights", theorem=theorem)

    strip = gridcert.theorem(rule, height=2)
    assert not strip.complete
    with pytest.raises(UndecidedError):
        strip.value(100, 100)
    assert not strip.save(file)
    with pytest.raises(BadInputError, match="slider"):
        gridcert.theorem("queens")
