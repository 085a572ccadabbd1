"""An agent's command file, in the layout of Ambari 2.6 or of 2.7 and later."""

import io
import json
import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Text


class Command(object):
    """Reads the JSON itself: Ambari's own dictionary hides a missing key until it is used."""

    def __init__(self, path):
        # type: (str) -> None
        with io.open(path, encoding="utf-8") as source:
            self.fields = json.load(source)  # type: Dict[Text, Any]
        types = self.fields.get("configurations", {})
        self.has_service = "yarnmend-env" in types
        self.settings = types.get("yarnmend-env", {})  # type: Dict[Text, Any]

    def setting(self, name, default=""):
        # type: (str, Text) -> Text
        """A key of yarnmend-env. An upgrade of the pack adds none, so any may be missing."""
        return (self.settings.get(name) or "").strip() or default

    def parameter(self, name):
        # type: (str) -> Text
        """A parameter of the server, wherever this version of Ambari puts it."""
        for level in ("ambariLevelParams", "hostLevelParams", "clusterHostInfo", "commandParams"):
            value = self.fields.get(level, {}).get(name)
            if value:
                return "%s" % (value[0] if isinstance(value, list) else value)
        return ""

    def server_url(self):
        # type: () -> Text
        scheme = "https" if self.parameter("ambari_server_use_ssl").lower() == "true" else "http"
        host, port = self.parameter("ambari_server_host"), self.parameter("ambari_server_port")
        return self.setting("api_url", "%s://%s:%s" % (scheme, host, port))

    def java_home(self):
        # type: () -> Text
        """The services' JDK, or Ambari's own where that one is older than the helper needs."""
        home = self.parameter("java_home")
        if self.parameter("java_version") in ("6", "7"):
            home = self.parameter("ambari_java_home") or home
        return self.setting("java_home", home)

    def environment(self):
        # type: () -> Dict[str, str]
        return dict(os.environ, YARNMEND_JAVA_HOME=native(self.java_home()))


def native(text):
    # type: (Any) -> str
    """Text as this Python hands it to the operating system, whatever the locale."""
    if sys.version_info[0] == 2:
        return text if isinstance(text, str) else str(text.encode("utf-8"))
    return os.fsdecode(text.encode("utf-8", "surrogateescape"))


def launcher(helper, arguments):
    # type: (str, List[Any]) -> List[str]
    """Runs the launcher through sh, since files lose their execute bit on the way to an agent."""
    script = os.path.join(helper, "bin", "yarnmend")
    return ["/bin/sh", script] + [native(word) for word in arguments]
