#!/usr/bin/env bash
# Stands in for the Slurm command of this name, and hands its arguments to the demo's simulator.
export LC_ALL=C
words=$(printf '%s\n' "${0##*/}" "$@")
exec 3<>'/dev/tcp/{host}/{port}' || exit
printf 'POST {path} HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s' "${#words}" "$words" >&3
read -r _ status _ <&3
while read -r header <&3 && [ "$header" != $'\r' ]; do :; done
[ "$status" != 200 ] || exec cat <&3
cat <&3 >&2
exit 1
