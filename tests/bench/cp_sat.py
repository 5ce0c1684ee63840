"""Usage: cp_sat.py CNF SECONDS

Gives OR-Tools' CP-SAT the clauses of a DIMACS file, one to a line, and has it make
the most variables true. Prints its lower bound, its upper bound, and its own time in seconds.
"""

import math
import sys

from ortools.sat.python import cp_model

WORKERS = 8  # With fewer, CP-SAT leaves out the searches that raise its bounds.


def main(path: str, seconds: float) -> None:
    model = cp_model.CpModel()
    cells: list[cp_model.IntVar] = []
    with open(path, encoding="ascii") as lines:
        for words in map(str.split, lines):
            if words[0] == "p":
                cells = [model.NewBoolVar(f"x{k + 1}") for k in range(int(words[2]))]
            elif words[0] != "c":
                literals = map(int, words[:-1])
                model.AddBoolOr([cells[k - 1] if k > 0 else cells[-k - 1].Not() for k in literals])
    model.Maximize(sum(cells))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_search_workers = WORKERS
    if solver.Solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        bound = math.floor(solver.BestObjectiveBound() + 1e-6)
        print(round(solver.ObjectiveValue()), bound, solver.WallTime())


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
