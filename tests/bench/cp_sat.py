"""Usage: cp_sat.py SECONDS PUZZLE ARGUMENT

Gives OR-Tools' CP-SAT a model of puzzles.py, in its own kinds of constraint. Prints the value of
its best board and its bound, each perhaps `none`, and its own time in seconds.
"""

import sys

from ortools.sat.python import cp_model
from plain_model import Count, Model, Sight
from puzzles import build

WORKERS = 8  # With fewer, CP-SAT leaves out the searches that raise its bounds.


def add_count(model: cp_model.CpModel, xs: list[cp_model.IntVar], count: Count) -> None:
    chosen = [xs[variable] for variable in count.variables]
    ends = count.least, count.most
    if ends == (1, 1):
        model.AddExactlyOne(chosen)
    elif ends == (0, 1):
        model.AddAtMostOne(chosen)
    elif ends == (1, len(chosen)):
        model.AddBoolOr(chosen)
    elif ends == (0, len(chosen) - 1):
        model.AddBoolOr([x.Not() for x in chosen])
    else:
        model.AddLinearConstraint(sum(chosen), *ends)


def add_sight(model: cp_model.CpModel, xs: list[cp_model.IntVar], sight: Sight) -> None:
    cell, seen = xs[sight.cell], sum(xs[variable] for variable in sight.seen)
    for literal, allowed in (cell, sight.if_x), (cell.Not(), sight.if_empty):
        if len(allowed) <= len(sight.seen):
            domain = cp_model.Domain.FromValues(allowed)
            model.AddLinearExpressionInDomain(seen, domain).OnlyEnforceIf(literal)


def translate(plain: Model) -> cp_model.CpModel:
    model = cp_model.CpModel()
    xs = [model.NewBoolVar(f"x{variable}") for variable in range(len(plain.worths))]
    for count in plain.counts:
        add_count(model, xs, count)
    for sight in plain.sights:
        add_sight(model, xs, sight)
    value = cp_model.LinearExpr.WeightedSum(xs, plain.worths)
    (model.Minimize if plain.is_fewest else model.Maximize)(value)
    return model


def main(seconds: str, name: str, argument: str) -> None:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = float(seconds)
    solver.parameters.num_search_workers = WORKERS
    status = solver.Solve(translate(build(name, argument)))
    found = solver.ObjectiveValue() if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else "none"
    # The bound is 0 until the search has one.
    print(found, solver.BestObjectiveBound() or "none", solver.WallTime())


if __name__ == "__main__":
    main(*sys.argv[1:])
