"""Writes a traced function as an objective file, in the fastest form that fits: terms, parts or whole."""

from dataclasses import dataclass

from . import graph
from .arrays import Array
from .graph import Node
from .writer import FOLD_STEPS, IDENTITIES, Block, Writer, literal

# `pi` has the run's precision, and carries no derivatives.
PRELUDE = "using number = decltype(+pi);\n"
MOST_ADDENDS = 8
MOST_FOLDS = 4
MOST_REACH = 16
FEWEST_PARTS = 129  # Fewer are summed by one thread in any case.
LOOPS = (graph.REDUCTION, graph.RUNNING, graph.BUFFER)


def function(signature: str, body: Block, result: str) -> str:
    body.lines += [f"return {result};"] if result else []
    outer = Block()
    outer.nest("ROOKERY_FN " + signature, body)
    return "\n".join(["", *outer.lines, ""])


def weighted(expression: Node, weight: float) -> Node:
    return expression if weight == 1 else graph.node(graph.MULTIPLY, graph.constant(weight), expression)


def addends_of(root: Node) -> tuple[float, list[tuple[float, Node]]] | None:
    """Returns the root as a constant plus a few weighted expressions, if there are only a few."""
    addends: list[tuple[float, Node]] = []
    offset, waiting = 0.0, [(1.0, root)]
    for _ in range(8 * MOST_ADDENDS):
        if not waiting:
            return (offset, addends) if len(addends) <= MOST_ADDENDS else None
        weight, current = waiting.pop()
        numbers = [graph.number_in(argument) for argument in current.arguments]
        if (number := graph.number_in(current)) is not None:
            offset += weight * number
        elif current.operation in (graph.ADD, graph.SUBTRACT, graph.NEGATE):
            signs = {graph.ADD: (1, 1), graph.SUBTRACT: (1, -1), graph.NEGATE: (-1,)}[current.operation]
            signed = [(weight * sign, one) for sign, one in zip(signs, current.arguments, strict=True)]
            waiting += reversed(signed)
        elif current.operation == graph.MULTIPLY and (factor := numbers[0] or numbers[1]):
            waiting.append((weight * factor, current.arguments[1 if numbers[0] else 0]))
        elif current.operation == graph.DIVIDE and numbers[1]:
            waiting.append((weight / numbers[1], current.arguments[0]))
        else:
            addends.append((weight, current))
    return None


@dataclass
class Sweep:
    """A fold over windows of neighbouring coordinates, each one further on. It may have a single window."""

    fold: str
    counter: Node | None
    body: Node
    offsets: dict[Node, int]  # For each coordinate that the body reads, its place in the first turn.

    @property
    def first(self) -> int:
        return min(self.offsets.values())

    @property
    def reach(self) -> int:
        return max(self.offsets.values()) - self.first


def sweep_of(expression: Node, weight: float = 1) -> Sweep | None:
    is_fold = expression.operation == graph.REDUCTION
    counter, body = expression.arguments if is_fold else (None, expression)
    offsets = {}
    for one in graph.reachable(body):
        if one.operation == graph.COORDINATE:
            offsets[one], factors = graph.as_affine(one.arguments[0])
            if factors != ({counter: 1} if counter else {}):
                return None
        elif one.operation in LOOPS:
            return None
    sweep = Sweep(expression.detail if is_fold else graph.SUM, counter, weighted(body, weight), offsets)
    return sweep if offsets and sweep.reach <= MOST_REACH else None


class Terms:
    """Term i reads x[i] to x[i + reach], and takes the windows that begin at i. The last takes the rest."""

    def __init__(self, writer: Writer, sweeps: list[Sweep], dimensions: int) -> None:
        self._writer = writer
        self._reach = max(sweep.reach for sweep in sweeps)
        self._last = dimensions - 1 - self._reach
        self.count = self._last + 1
        self.body = Block()

    def add(self, sweep: Sweep, total: str) -> None:
        end = sweep.first + (graph.turns_of(sweep.counter) if sweep.counter else 1)
        if sweep.first <= self._last:
            tests = [f"i >= {sweep.first}"] * (sweep.first > 0) + [f"i < {end}"] * (end <= self._last)
            self._add_window(sweep, total, 0, tests)
        for start in range(max(sweep.first, self._last + 1), end):
            self._add_window(sweep, total, start - self._last, [f"i == {self._last}"])

    def source(self, returned_type: str, result: str) -> str:
        signature = f"{returned_type} term(Window x, Index i, Table data)"
        return f"\nconstexpr int reach = {self._reach};\n" + function(signature, self.body, result)

    def _add_window(self, sweep: Sweep, total: str, shift: int, tests: list[str]) -> None:
        names = {one: f"x[{offset - sweep.first + shift}]" for one, offset in sweep.offsets.items()}
        names |= {sweep.counter: f"(i + {shift - sweep.first})"} if sweep.counter else {}
        # Windows that every term has share their variables.
        block = Block(None, names) if tests else Block(None, names, self.body.lines, self.body.variables)
        block.lines.append(FOLD_STEPS[sweep.fold].format(total, self._writer.write(sweep.body, (block,))))
        if tests:
            self.body.nest(f"if ({' && '.join(tests)})", block)


def finish_with(offset: float) -> str:
    signature = "real finish(real total, Index, Table)"
    return "" if offset == 0 else function(signature, Block(), f"total + {literal(offset)}")


def as_sum_of_terms(root: Node, dimensions: int, writer: Writer) -> str | None:
    offset, addends = addends_of(root) or (0.0, [])
    sweeps = [
        sweep for weight, addend in addends if (sweep := sweep_of(addend, weight)) and sweep.fold == graph.SUM
    ]
    if len(sweeps) < len(addends) or not any(sweep.counter for sweep in sweeps):
        return None
    terms = Terms(writer, sweeps, dimensions)
    # Without a finish(), a group of terms can be improved without a look at the others.
    share = offset / terms.count if offset / terms.count * terms.count == offset else 0.0
    terms.body.lines.append(f"real total = {literal(share or -0.0)};")
    for sweep in sweeps:
        terms.add(sweep, "total")
    return terms.source("real", "total") + finish_with(0.0 if share else offset)


def as_folds_of_terms(root: Node, dimensions: int, writer: Writer) -> str | None:
    leaves = (graph.COORDINATE, *LOOPS)
    totals = [one for one in graph.reachable(root, stop_at=leaves) if one.operation in leaves]
    sweeps = [sweep for total in totals[:MOST_FOLDS] if (sweep := sweep_of(total))]
    if len(sweeps) < len(totals) or not any(sweep.counter for sweep in sweeps):
        return None
    terms = Terms(writer, sweeps, dimensions)
    names = [f"total{k}" for k in range(len(sweeps))]
    for name, sweep in zip(names, sweeps, strict=True):
        terms.body.lines.append(f"real {name} = {IDENTITIES[sweep.fold]};")
        terms.add(sweep, name)
    fold = f"Fold<{', '.join(sweep.fold for sweep in sweeps)}>"
    finish = Block(None, {total: f"total[{k}]" for k, total in enumerate(totals)})
    value = writer.write(root, (finish,))
    return terms.source(fold, f"{{{', '.join(names)}}}") + function(
        f"real finish({fold} total, Index, Table data)", finish, value
    )


def as_parts(root: Node, dimensions: int, writer: Writer) -> str | None:
    offset, addends = addends_of(root) or (0.0, [])
    if len(addends) != 1 or addends[0][1].operation != graph.REDUCTION or addends[0][1].detail != graph.SUM:
        return None
    ((weight, total),) = addends
    counter, body = total.arguments
    # Each part would repeat a loop that does not depend on it.
    loops = [one for one in graph.reachable(body) if one.operation in LOOPS]
    if graph.turns_of(counter) < FEWEST_PARTS or any(
        one.operation != graph.REDUCTION or counter not in one.counters for one in loops
    ):
        return None
    part = Block(None, {counter: "k"})
    value = writer.write(weighted(body, weight), (part,))
    return (
        function("Index parts(Index, Table)", Block(), str(graph.turns_of(counter)))
        + function("real part(Vector x, Index k, Table data)", part, value)
        + finish_with(offset)
    )


def with_constraints(constraints: list[tuple[str, Array]], writer: Writer) -> Block:
    """Returns the start of a function's body, which gives the constraints to `c`."""
    body = Block()

    def give(method: str, excesses: Array) -> None:
        def statement(place: Node, blocks: tuple[Block, ...]) -> str:
            return f"c.{method}({writer.write(graph.as_real(excesses.at((place,))), blocks)}, 0);"

        if excesses.size == 1:
            body.lines.append(statement(graph.affine(0), (body,)))
        else:
            counter = graph.new_counter(excesses.size)
            writer.write_loop(counter, (body,), lambda _, blocks: statement(counter, blocks))

    for method, excesses in constraints:
        give(method, excesses)
    return body


def as_whole(root: Node, constraints: list[tuple[str, Array]], writer: Writer) -> str:
    body = with_constraints(constraints, writer)
    signature = f"real objective(Vector x, Table data{', Constraints& c' if constraints else ''})"
    return function(signature, body, writer.write(root, (body,)))


def file_of_objectives(roots: list[Node], constraints: list[tuple[str, Array]], writer: Writer) -> str:
    body = with_constraints(constraints, writer)
    for k, root in enumerate(roots):
        body.lines.append(f"f[{k}] = {writer.write(root, (body,))};")
    signature = f"void objectives(Vector x, Table data, Values& f{', Constraints& c' if constraints else ''})"
    return PRELUDE + function(signature, body, "")


def objective_file(root: Node, constraints: list[tuple[str, Array]], dimensions: int, writer: Writer) -> str:
    """Each constraint is a method of `Constraints`, with the list of numbers that it compares with 0."""
    for form in () if constraints else (as_sum_of_terms, as_folds_of_terms, as_parts):
        if (source := form(root, dimensions, writer)) is not None:
            return PRELUDE + source
    return PRELUDE + as_whole(root, constraints, writer)
