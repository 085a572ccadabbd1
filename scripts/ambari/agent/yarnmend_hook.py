"""Hands an agent's command file to `yarnmend hook`, with the arguments of any Ambari hook."""

import os
import subprocess
import sys

from yarnmend_command import Command, launcher


def main(command_file):
    # type: (str) -> None
    command = Command(command_file)
    for_yarn = command.fields.get("serviceName") in ("YARN", "MAPREDUCE2")
    if for_yarn and command.has_service and command.setting("hook_mode") != "off":
        helper = os.path.join(os.path.dirname(os.path.abspath(__file__)), "helper")
        subprocess.call(
            launcher(helper, ["hook", "--ambari-command", command_file]),
            env=command.environment(),
            stderr=subprocess.STDOUT,
        )


if __name__ == "__main__":
    try:
        main(sys.argv[2])
    except Exception as failure:
        sys.stdout.write("yarnmend hook: gave up: %s: %s\n" % (type(failure).__name__, failure))
