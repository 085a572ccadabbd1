class Fail(Exception):  # noqa: N818
    pass


class ComponentIsNotRunning(Fail):
    pass
