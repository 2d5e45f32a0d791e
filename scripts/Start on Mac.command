#!/bin/sh
# Double-click this to start Whist. Arguments go to `whist serve`.

stay_open() {
  printf '\n%s\n' "$@" "Press Return to finish."
  read -r _
  exit 1
}

serve="$(dirname "$0")/serve"
[ -f "$serve" ] || stay_open "This file must stay in Whist's scripts folder. Make an alias of it instead."

# A Mac's own python3 is too old, and running it asks to install the developer tools.
for minor in 20 19 18 17 16 15 14 13 12 11; do
  if "python3.$minor" -c "" 2>/dev/null; then
    echo "Starting Whist..."
    "python3.$minor" "$serve" --or-next-port "$@" || stay_open "Whist has stopped. The lines above say why."
    exit 0
  fi
done
stay_open "Whist needs Python 3.11 or later, which is free." \
  "Install it from https://www.python.org/downloads/ and then double-click this file again."
