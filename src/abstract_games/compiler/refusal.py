"""How the reader says that a rule is outside what it knows."""


class RefusalError(Exception):
    """What cannot be compiled, and a way to rewrite it. The reader adds where."""

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(f"{problem}; {advice}")
