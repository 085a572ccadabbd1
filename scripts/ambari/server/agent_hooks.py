"""Puts yarnmend's agent hooks on an Ambari server, and takes them off again.

  install   Add a hook folder for each command that renders YARN's files. Installing or
            upgrading the pack does this. It needs Ambari 2.7.1 or later.
  opt-in    For Ambari 2.6 and 2.7.0: add a call to the end of the stack's own before-START hook.
  remove    Take both away. Run it before uninstall-mpack.
  status    Say which commands are hooked.

Restart ambari-server after a change, so that the agents fetch it.
"""

import glob
import io
import os
import re
import shutil
import sys

MYPY = False
if MYPY:
    from typing import Dict, List, Optional, Text, Tuple

PACK = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
PACKAGE = os.path.join(PACK, "common-services", "YARNMEND", "1.0", "package")

# In a hooks folder, the one that holds the helper.
SHARED = "yarnmend"
CALL = re.compile(b"(?s)# yarnmend: begin\n.*?# yarnmend: end\n")

ROLES = {
    "YARN": [
        "RESOURCEMANAGER",
        "NODEMANAGER",
        "YARN_CLIENT",
        "APP_TIMELINE_SERVER",
        "TIMELINE_READER",
        "YARN_REGISTRY_DNS",
    ],
    "MAPREDUCE2": ["HISTORYSERVER", "MAPREDUCE2_CLIENT"],
}
COMMANDS = [
    (command, service)
    for command in ("INSTALL", "CONFIGURE", "START", "RESTART")
    for service in sorted(ROLES)
] + [("REFRESHQUEUES", "YARN")]


class Server(object):
    """Ambari's resources folder, as its ambari.properties gives it."""

    def __init__(self):
        # type: () -> None
        conf = os.environ.get("AMBARI_CONF_DIR", "/etc/ambari-server/conf")
        properties = {}  # type: Dict[Text, Text]
        with io.open(os.path.join(conf, "ambari.properties"), encoding="latin-1") as source:
            for line in source:
                key, _, value = line.partition("=")
                properties[key.strip()] = value.strip().replace("$ROOT", "")
        resources = properties.get("resources.dir", "/var/lib/ambari-server/resources")
        self.stacks = properties.get("metadata.path", os.path.join(resources, "stacks"))
        self.hooks = os.path.join(resources, properties.get("stack.hooks.folder", "stack-hooks"))
        version = read(properties.get("server.version.file", os.path.join(resources, "version")))
        self.has_service_hooks = [int(n) for n in re.findall(b"[0-9]+", version)[:3]] >= [2, 7, 1]

    def hook_folders(self):
        # type: () -> List[Text]
        """2.6 keeps hooks in the stacks, and 2.7 in one folder for all."""
        in_stacks = sorted(glob.glob(os.path.join(self.stacks, "*", "*", "hooks")))
        return [folder for folder in [self.hooks] + in_stacks if os.path.isdir(folder)]


def read(path):
    # type: (Text) -> bytes
    with open(path, "rb") as source:
        return source.read()


def replace(path, content):
    # type: (Text, bytes) -> None
    """Whole or not at all, and with its owner and mode: every start depends on this file."""
    path = os.path.realpath(path)
    old = os.stat(path)
    with open(path + ".yarnmend-new", "wb") as target:
        target.write(content)
    shutil.copymode(path, path + ".yarnmend-new")
    os.chown(path + ".yarnmend-new", old.st_uid, old.st_gid)
    os.rename(path + ".yarnmend-new", path)


def script_of(folder, hook):
    # type: (Text, Text) -> Text
    return os.path.join(folder, hook, "scripts", "hook.py")


def without_call(script):
    # type: (Text) -> Optional[bytes]
    """What else a script has; None unless it has our call. We add a line break before it."""
    text = read(script) if os.path.isfile(script) else b""
    found = CALL.search(text)
    return None if found is None else text[: max(found.start() - 1, 0)] + text[found.end() :]


def give_away(folder, model):
    # type: (Text, Text) -> None
    """A server that does not run as root must be able to read these, whatever the umask."""
    owner = os.stat(model)
    for parent, _, files in os.walk(folder):
        for path in [parent] + [os.path.join(parent, name) for name in files]:
            os.chmod(path, 0o755 if path == parent else 0o644)
            os.chown(path, owner.st_uid, owner.st_gid)


def copy_helper(folder):
    # type: (Text) -> None
    """Copies, since Ambari's archiver does not follow links."""
    shared = os.path.join(folder, SHARED)
    shutil.rmtree(shared, ignore_errors=True)
    shutil.copytree(os.path.join(PACKAGE, "files", "helper"), os.path.join(shared, "helper"))
    shutil.copy(os.path.join(PACKAGE, "scripts", "yarnmend_command.py"), shared)
    shutil.copy(os.path.join(PACK, "hooks", "yarnmend_hook.py"), shared)
    give_away(shared, folder)


def call():
    # type: () -> bytes
    return read(os.path.join(PACK, "hooks", "call_hook.py"))


def add_folder(folder, hook):
    # type: (Text, Text) -> bool
    """False where the name is somebody else's."""
    script = script_of(folder, hook)
    if os.path.lexists(os.path.join(folder, hook)):
        if without_call(script) != b"":
            return without_call(script) is not None
    else:
        os.makedirs(os.path.dirname(script))
    with open(script, "wb") as target:
        target.write(call())
    give_away(os.path.join(folder, hook), folder)
    return True


def install(server):
    # type: (Server) -> None
    for folder in server.hook_folders():
        if os.path.isdir(os.path.join(folder, SHARED)):
            copy_helper(folder)
    if server.has_service_hooks:
        copy_helper(server.hooks)
        for command, service in COMMANDS:
            hook = "before-%s-%s" % (command, service)
            if not add_folder(server.hooks, hook):
                # Another vendor has the service's folder. Ambari also runs one for each role.
                for role in ROLES[service]:
                    add_folder(server.hooks, hook + "-" + role)


def opt_in(server):
    # type: (Server) -> None
    if server.has_service_hooks:
        sys.exit("This Ambari needs no opt-in: the command install hooks it without changing it.")
    for folder in server.hook_folders():
        script = script_of(folder, "before-START")
        if os.path.isfile(script):
            copy_helper(folder)
            replace(script, (without_call(script) or read(script)) + b"\n" + call())


def remove(server):
    # type: (Server) -> None
    for folder in server.hook_folders():
        for hook, rest in hooked(folder):
            if rest:
                replace(script_of(folder, hook), rest)
            else:
                shutil.rmtree(os.path.join(folder, hook))
        shutil.rmtree(os.path.join(folder, SHARED), ignore_errors=True)


def hooked(folder):
    # type: (Text) -> List[Tuple[Text, bytes]]
    """The hooks that call ours, each with the rest of its script."""
    rests = [(hook, without_call(script_of(folder, hook))) for hook in sorted(os.listdir(folder))]
    return [(hook, rest) for hook, rest in rests if rest is not None]


def status(server):
    # type: (Server) -> None
    lines = [
        "hooked: " + os.path.join(folder, hook)
        for folder in server.hook_folders()
        for hook, _ in hooked(folder)
    ]
    if not lines:
        lines.append("No command is hooked.")
        if not server.has_service_hooks:
            lines.append("This Ambari has no hooks for add-ons; see the command opt-in.")
    sys.stdout.write("\n".join(lines) + "\n")


def main(arguments):
    # type: (List[str]) -> None
    actions = {"install": install, "opt-in": opt_in, "remove": remove, "status": None}
    # Ambari runs a pack's install and upgrade hooks without arguments.
    name = " ".join(arguments) or "install"
    if name not in actions:
        sys.exit(__doc__)
    try:
        server = Server()
        action = actions[name]
        if action is not None:
            action(server)
        status(server)
    except EnvironmentError as failure:
        sys.exit("yarnmend: the command %s failed: %s" % (name, failure))


if __name__ == "__main__":
    main(sys.argv[1:])
