"""A Life cell. Fill in the three handlers, and add any fields that you need. Then:

    threadlife lab own-cell --run 'python3 cell.py'

Standard output is for the protocol, so print your own notes to sys.stderr.
"""

import sys


class Cell:
    def __init__(self, alive: bool, neighbours: list[str]) -> None:
        self.alive = alive
        # Directions, such as "N" and "SW". At an edge there are fewer than eight, or none.
        self.neighbours = neighbours
        # TODO: what a cell must remember

    def on_count(self) -> None:
        """The coordinator says to count. Send your state to each neighbour."""
        # TODO: count

    def on_state(self, direction: str, alive: bool) -> None:
        """A neighbour's state. Once you have been told to count and have all, send the tally."""
        # TODO: state

    def on_commit(self) -> None:
        """Every cell has counted. Apply the rule, and send your new state."""
        # TODO: commit


def send_state(direction: str, alive: bool) -> None:
    print("state", direction, "live" if alive else "dead")


def send_counted(live_neighbours: int) -> None:
    print("counted", live_neighbours)


def send_committed(alive: bool) -> None:
    print("committed", "live" if alive else "dead")


def main() -> None:
    cells: dict[str, Cell] = {}
    for line in sys.stdin:
        kind, name, *rest = line.split()
        if kind == "new":
            cells[name] = Cell(rest[0] == "live", rest[1:])
        elif kind == "count":
            cells[name].on_count()
        elif kind == "state":
            cells[name].on_state(rest[0], rest[1] == "live")
        elif kind == "commit":
            cells[name].on_commit()
        print("done", flush=True)


if __name__ == "__main__":
    main()
