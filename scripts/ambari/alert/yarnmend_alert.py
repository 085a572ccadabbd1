"""The alert. It runs inside the agent, so it only reads what the watcher and actions have left."""

import io
import json
import os
import time

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional, Text, Tuple

PID_DIR = "{{yarnmend-env/pid_dir}}"
RULES_NAMED = 5

# A report counts as old after this many missed checks, and this much grace.
MISSED_CHECKS = 3
GRACE_SECONDS = 600


def get_tokens():
    # type: () -> Tuple[str]
    return (PID_DIR,)


def execute(configurations=None, parameters=None, host_name=None):
    # type: (Optional[Dict[str, Any]], Any, Any) -> Tuple[str, List[str]]
    folder = ((configurations or {}).get(PID_DIR) or "").strip() or "/var/run/yarnmend"
    try:
        state, text = judge(folder)
    except (EnvironmentError, ValueError):
        state, text = "UNKNOWN", "There is no report in %s. Is Yarnmend started?" % folder
    return state, [str(text.encode("ascii", "backslashreplace").decode())]


def judge(folder):
    # type: (Text) -> Tuple[str, Text]
    watched, acted = os.path.join(folder, "watch.json"), os.path.join(folder, "action.json")
    report = read(watched)
    restart = report.get("restart") or {}
    outcome = restart.get("outcome")
    age = time.time() - report.get("epochSeconds", 0)
    if outcome == "halted":
        return "CRITICAL", "A restart halted: %s" % restart.get("message")
    limit = MISSED_CHECKS * report.get("intervalSeconds", 0) + GRACE_SECONDS
    # A rollout that is alive keeps the report fresh, so "running" excuses no age.
    if age > limit and outcome == "running":
        silence = "A restart last reported %d minutes ago: %s. Is Yarnmend running?"
        return "UNKNOWN", silence % (age // 60, restart.get("message"))
    if age < -limit:
        return "UNKNOWN", "The last check is dated in the future. Is Yarnmend running?"
    if age > limit:
        return "UNKNOWN", "The last check was %d minutes ago. Is Yarnmend running?" % (age // 60)
    if os.path.exists(acted) and os.path.getmtime(acted) > os.path.getmtime(watched):
        report = read(acted)
    if "findings" not in report:
        return "UNKNOWN", "The check failed: %s" % report.get("error")
    state, text = summary(report["findings"])
    if outcome == "undone":
        state = "WARNING" if state == "OK" else state
        text = "A restart failed, and its fix was undone: %s. %s" % (restart.get("message"), text)
    return state, text


def summary(findings):
    # type: (List[Dict[str, Any]]) -> Tuple[str, Text]
    errors = [finding for finding in findings if finding["severity"] == "error"]
    warnings = [finding for finding in findings if finding["severity"] == "warning"]
    if not errors and not warnings:
        return "OK", "YARN's configuration has no error or warning."
    rules = []  # type: List[Text]
    for finding in errors + warnings:
        if finding["rule"] not in rules:
            rules.append(finding["rule"])
    named = ", ".join(rules[:RULES_NAMED]) + (" and more" if rules[RULES_NAMED:] else "")
    counts = "%s and %s" % (count(len(errors), "error"), count(len(warnings), "warning"))
    text = "%s: %s. The action Check has the details." % (counts, named)
    return "CRITICAL" if errors else "WARNING", text


def count(number, noun):
    # type: (int, str) -> str
    return "%d %s%s" % (number, noun, "" if number == 1 else "s")


def read(path):
    # type: (Text) -> Dict[str, Any]
    with io.open(path, encoding="utf-8") as source:
        return dict(json.load(source))
