# shellcheck shell=bash
# Sourced by Cloudera Manager's agent for the yarnmend service alone.
export YARNMEND_HOME="${PARCELS_ROOT:-/opt/cloudera/parcels}/${PARCEL_DIRNAME:-YARNMEND}"
