import json
import sys


class Script(object):
    def execute(self):
        # type: () -> None
        """Calls the method that is named like the command. An exception ends in exit status 1."""
        command, self.command_data_file, self.basedir, self.stroutfile = sys.argv[1:5]
        getattr(self, command.lower())(None)

    def put_structured_out(self, fields):
        # type: (dict) -> None
        with open(self.stroutfile, "w") as target:
            json.dump(fields, target)
