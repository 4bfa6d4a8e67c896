"""Draws runs, fits, fronts, studies and scaling. The output is png, pdf or svg, or gif for a swarm."""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

from matplotlib.figure import Figure

from . import convergence, fit, front, scaling, study, swarm, targets
from .axes import DOTS_PER_INCH
from .files import BadInput


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rookery-plot", description=__doc__)
    commands = parser.add_subparsers(dest="picture", required=True)

    def add(name: str, summary: str | None, suffix: str = "png") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument(
            "-o", "--output", type=Path, default=Path(f"{name}.{suffix}"), help="(%(default)s)"
        )
        command.add_argument("--overwrite", action="store_true", help="replace the output if it exists")
        return command

    command = add("convergence", convergence.__doc__)
    command.add_argument("files", type=Path, nargs="+", help="runs' HDF5 files")
    command.add_argument("--x", choices=convergence.X_AXES, default="evaluations")
    command = add("fit", fit.__doc__)
    command.add_argument("file", type=Path, help="its HDF5 file")
    command.add_argument("--x", help="a column, by name or index (the first that the formula reads)")
    command.add_argument("--log-x", action="store_true", help="give that axis a log scale")
    add("front", front.__doc__).add_argument("files", type=Path, nargs="+", help="runs' HDF5 files")
    command = add("study", study.__doc__)
    command.add_argument("file", type=Path, help="its CSV of runs, or its summary")
    command.add_argument("--x", help="a key (the last that is swept)")
    command.add_argument("--y", help="a column of the summary (speed_up, error_median or best_value_median)")
    command = add("targets", targets.__doc__)
    command.add_argument("file", type=Path, help="its CSV of runs")
    command.add_argument("--by", help="a key, such as problem.name, with a panel for each of its values")
    add("scaling", scaling.__doc__).add_argument("file", type=Path, help="its CSV")
    add("swarm", swarm.__doc__, "gif").add_argument("file", type=Path, help="a run with output.trace_every")
    return parser.parse_args()


def draw(arguments: argparse.Namespace) -> Figure:
    if arguments.picture == "convergence":
        return convergence.draw(arguments.files, arguments.x)
    if arguments.picture == "fit":
        return fit.draw(arguments.file, arguments.x, arguments.log_x)
    if arguments.picture == "front":
        return front.draw(arguments.files)
    if arguments.picture == "study":
        return study.draw(arguments.file, arguments.x, arguments.y)
    if arguments.picture == "targets":
        return targets.draw(arguments.file, arguments.by)
    return scaling.draw(arguments.file)


def save(arguments: argparse.Namespace, output: Path) -> None:
    if arguments.picture == "swarm":
        swarm.save(arguments.file, output)
    else:
        draw(arguments).savefig(output, dpi=DOTS_PER_INCH)


def main() -> None:
    arguments = parse()
    output: Path = arguments.output
    suffixes = [".png", ".pdf", ".svg", *([".gif"] if arguments.picture == "swarm" else [])]
    try:
        if output.suffix.lower() not in suffixes:
            raise BadInput(f"{output} must end in .png, .pdf or .svg, or in .gif for a swarm")
        if output.exists() and not arguments.overwrite:
            raise BadInput(f"{output} exists; add --overwrite, or choose another --output")
        with tempfile.TemporaryDirectory(dir=output.parent, prefix=".rookery-plot-") as folder:
            save(arguments, Path(folder) / output.name)
            (Path(folder) / output.name).replace(output)
    except (BadInput, OSError, csv.Error) as error:
        print(f"rookery-plot: error: {error}", file=sys.stderr)
        sys.exit(2)
    print(output)
