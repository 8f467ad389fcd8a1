"""The sections of docs/benchmarks.md that are made from figures."""

from races import DERIVED, PYTHON, RUST, SPECIAL_CASES, SPECIALISTS, Race
from wording import duration, megabytes, table, times

Seconds = dict[str, float]

# A census of crates.txt presses four keys in each state.
CRATES_KEYS = 4 * 1_181_217

REPRESENTATIONS = {
    "patterns": "A list, scanned for patterns",
    "gap-index": "A list with the gap's index",
    "stacks": "Two stacks facing the gap",
    "mirrored": "Right moves only, and a mirror",
    "packed": "One word",
}


def sections(seconds: Seconds, memory: dict[str, int], strategies: str) -> dict[str, str]:
    """The text for each marker of the page. `strategies` is what `mice compare` printed."""
    return {
        "specialists": threads_table(SPECIALISTS, "Specialist", seconds),
        "single": single_boards(seconds),
        "puzzlescript": puzzlescript(seconds),
        "derived": threads_table(DERIVED, "Blind", seconds),
        "special-cases": special_cases_table(seconds),
        "rust": threads_table(RUST, "`pathfinding`", seconds),
        "memory": memory_table(memory),
        "floor": moves_alone_table(seconds),
        "python": python_table(seconds),
        "languages": languages_table(seconds),
        "marking": marking_table(seconds),
        "representations": representations_table(seconds),
        "strategies": f"```text\n{strategies}```",
    }


def outcome(race: Race, seconds: Seconds) -> list[str]:
    """Our time, the peer's, and their ratio."""
    ours = seconds[race.ours]
    peer = seconds[race.peer]
    return [duration(ours), duration(peer), times(peer / ours)]


def special_cases_table(seconds: Seconds) -> str:
    rows = [[race.title, *outcome(race, seconds)] for race in SPECIAL_CASES]
    return table(["Work", "Special case", "General method", "Speed"], rows)


def threads_table(races: list[Race], peer: str, seconds: Seconds) -> str:
    rows = []
    for race in races:
        alone = race.our_side("one-thread")
        on_one_thread = duration(seconds[alone]) if alone in seconds else ""
        rows.append([race.title, on_one_thread, *outcome(race, seconds)])
    return table(["Work", "One thread", "Ours", peer, "Speed"], rows)


def single_boards(seconds: Seconds) -> str:
    near = duration(seconds["single/near"])
    unsolvable = duration(seconds["single/unsolvable"])
    return (
        f"One fifteen puzzle of 30 moves takes {near} as a whole process, "
        f"and an unsolvable one {unsolvable}."
    )


def puzzlescript(seconds: Seconds) -> str:
    alone = seconds["puzzlescript/one-thread"]
    together = seconds["puzzlescript/ours"]
    return (
        f"It takes {duration(alone)} on one thread, which is {CRATES_KEYS / alone / 1e6:.1f} "
        f"million keys a second, and {duration(together)} on all."
    )


def memory_table(memory: dict[str, int]) -> str:
    rows = []
    for race in RUST:
        if race.ours in memory:
            ours = memory[race.ours]
            peer = memory[race.peer]
            rows.append([race.title, megabytes(ours), megabytes(peer), times(peer / ours)])
    return table(["Work", "Ours", "`pathfinding`", "Less by"], rows)


def moves_alone_table(seconds: Seconds) -> str:
    rows = []
    for race in RUST:
        moves = seconds.get(race.our_side("moves-alone"))
        if moves is not None:
            search = seconds[race.our_side("one-thread")]
            rows.append([race.title, duration(moves), times(search / moves)])
    return table(["Work", "Moves alone", "Ours on one thread takes"], rows)


def python_table(seconds: Seconds) -> str:
    rows = [[race.title, *outcome(race, seconds)] for race in PYTHON]
    return table(["Work", "Ours", "Peer", "Speed"], rows)


def languages_table(seconds: Seconds) -> str:
    rows = []
    for language in ("Rust", "C", "Python", "program"):
        classic = seconds[f"classic/{language}"]
        million = seconds[f"million/{language}"]
        over_rust = million / seconds["million/Rust"] - 1
        rows.append([language, duration(classic), duration(million), f"{over_rust:+.1%}"])
    return table(["From", "The classic", "1.5 million states", "Over Rust"], rows)


def marking_table(seconds: Seconds) -> str:
    solving = seconds["marking/solved"]
    judging = seconds["marking/judged"]
    row = [duration(solving), duration(judging), times(judging / solving)]
    return table(["Solving", "Solving and judging", "Takes"], [row])


def representations_table(seconds: Seconds) -> str:
    rows = []
    for side, title in REPRESENTATIONS.items():
        rows.append([title, duration(seconds[f"representations/{side}"])])
    return table(["State", "Time"], rows)
