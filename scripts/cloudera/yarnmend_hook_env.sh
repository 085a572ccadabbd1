# shellcheck shell=bash
# Sourced by the launcher of every role that takes YARN plugins, and by the agent itself as root.
# Everything happens in a subshell whose status is ignored, so nothing here can end the launcher,
# change its variables or reach its stdout.
(
  set +eux +o pipefail
  unset IFS
  trap - ERR

  case ${YARNMEND_HOOK:-}: in
    : | *:hook-mode=off:*) exit 0 ;;
  esac
  case ${CONF_DIR%/} in
    *-RESOURCEMANAGER | *-NODEMANAGER | *-JOBHISTORY) ;;
    *) exit 0 ;;
  esac
  if [ "$EUID" = 0 ] || [ ! -O "$CONF_DIR" ] || [ ! -w "$CONF_DIR/yarn-site.xml" ]; then
    exit 0
  fi

  helper=${PARCELS_ROOT:-/opt/cloudera/parcels}/YARNMEND/bin/yarnmend
  if [ ! -x "$helper" ]; then
    echo "yarnmend hook: gave up: the YARNMEND parcel is not activated on this host"
    exit 0
  fi

  # The launcher looks for Java only after this script, and its function exits if there is none.
  if [ -z "$JAVA_HOME" ] && declare -F locate_cdh_java_home >/dev/null; then
    JAVA_HOME=$(locate_cdh_java_home >/dev/null 2>&1 && echo "$JAVA_HOME")
  fi
  export JAVA_HOME YARNMEND_HOOK
  if [ ! -x "${JAVA_HOME:-/nonexistent}/bin/java" ] && ! command -v java >/dev/null; then
    echo "yarnmend hook: gave up: Java was not found"
    exit 0
  fi

  # The helper keeps to hook-timeout itself; this limit is for a JVM that never gets that far.
  seconds=20
  if [[ $YARNMEND_HOOK =~ :hook-timeout=([1-9][0-9]{0,8}) ]]; then
    seconds=${BASH_REMATCH[1]}
  fi
  if command -v timeout >/dev/null; then
    timeout -k 1 $((seconds + 3)) "$helper" hook "$CONF_DIR"
  else
    "$helper" hook "$CONF_DIR"
  fi || echo "yarnmend hook: gave up: the helper ended with status $?"
) </dev/null >&2 || true
