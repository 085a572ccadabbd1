import os


class Directory(object):
    def __init__(self, path, create_parents, owner, mode):
        # type: (str, bool, str, int) -> None
        (os.makedirs if create_parents else os.mkdir)(path, mode)
