"""Exact solvers for games on graphs: Node Kayles, the domination game and the brushing game.

>>> import graphgames as gg
>>> gg.gamma_g("cycle n=9")
5
>>> gg.check("gamma_g <= n/2", "trees n=2..6").verdict
'refuted'

Every invariant is a function: `invariants()` lists them. A graph comes from networkx, SageMath or
igraph, or is a string of graph6, or a family's member such as "queen n=8". Where many graphs are
taken, give a list or an iterator of those, a family with ranges such as "trees n=2..12", or a
pathlib.Path.

Every computation takes these options:

    timeout     for each graph: seconds, a timedelta or "10m" (default: none)
    memory      for all tables: bytes or "4GiB" (default: half of the machine's)
    threads     (default: all cores)
    seed        for random graphs and plays (default: 0)
    solver      "fast", "no-symmetry", "plain" or "textbook"
    dominated   vertices that are dominated before the domination games start
    brushes     a dict of the brushes placed before the brushing game starts

With many graphs, any other keyword names your own function of a graph for use in expressions.
"""

from . import _invariants
from ._errors import InvalidCertificate, Mismatch, Undecided, Undefined
from ._invariants import *  # noqa: F403
from ._many import Finding, Run, check, extremal, guess, run, sweep, table
from ._native import VERSION, Picture, Table
from ._one import best_moves, invariants, move_values, solve, witness
from ._pictures import draw, draw_position, plot
from ._proofs import Proof, certificate, verify

__version__ = VERSION

__all__ = [
    "Finding",
    "InvalidCertificate",
    "Mismatch",
    "Picture",
    "Proof",
    "Run",
    "Table",
    "Undecided",
    "Undefined",
    "best_moves",
    "certificate",
    "check",
    "draw",
    "draw_position",
    "extremal",
    "guess",
    "invariants",
    "move_values",
    "plot",
    "run",
    "solve",
    "sweep",
    "table",
    "verify",
    "witness",
]
__all__ += _invariants.__all__
