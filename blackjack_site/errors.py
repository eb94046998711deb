class SetupError(Exception):
    """Something the operator must put right. The command line shows it as one line, with no traceback."""


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
