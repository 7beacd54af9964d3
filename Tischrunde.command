#!/bin/sh
# Starts Tischrunde on macOS, where a double click opens a file with this ending in Terminal.
starter=$(dirname -- "$0")/Tischrunde.sh
[ -f "$starter" ] && exec /bin/sh "$starter" "$@"
echo "Starte Tischrunde im entpackten Ordner. / Start Tischrunde in the unpacked folder." >&2
exit 1
