# yarnmend: begin
# Runs yarnmend's hook in a process of its own, so that it cannot fail the task.
if __name__ == "__main__":
    import os
    import subprocess
    import sys

    yarnmend_hook = os.path.join(os.path.dirname(sys.argv[0]), "../../yarnmend/yarnmend_hook.py")
    try:
        sys.stdout.flush()
        subprocess.call([sys.executable, "-B", yarnmend_hook] + sys.argv[1:])
    except OSError as yarnmend_failure:
        sys.stdout.write("yarnmend hook: gave up: %s\n" % yarnmend_failure)
# yarnmend: end
