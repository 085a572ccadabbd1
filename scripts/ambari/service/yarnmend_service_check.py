"""Passes when the helper can log in and check YARN, and the watcher is running."""

from resource_management.core.exceptions import Fail
from resource_management.libraries.script.script import Script
from yarnmend_helper import Helper, structured
from yarnmend_watcher import Watcher

MYPY = False
if MYPY:
    from typing import Any


class ServiceCheck(Script):
    def service_check(self, env):
        # type: (Any) -> None
        helper = Helper(self.command_data_file, self.basedir)
        # YARN's faults are the alert's business: a failed service check blocks a stack upgrade.
        helper.run(
            ["check", "--fail-on=never"], lambda report: self.put_structured_out(structured(report))
        )
        watcher = Watcher(helper)
        if watcher.pid() is None:
            raise Fail("yarnmend watch is not running; see " + watcher.log_file)


if __name__ == "__main__":
    ServiceCheck().execute()
