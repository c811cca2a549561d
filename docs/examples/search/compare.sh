#!/usr/bin/env bash
# Times `threadlife lab --all` and Harmony on each problem in this folder, in five turns, and prints the medians.
# Needs GNU time, and threadlife and harmony (`pip install harmony`) on the PATH.
set -euo pipefail

# Harmony writes its results beside its input, so work on a copy.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cp "$(dirname "$0")"/*.{java,hny} "$folder"
cd "$folder"

median() { sort -n "$1" | sed -n 3p; }

for program in *.java; do
  name=${program%.java}
  for _ in 1 2 3 4 5; do
    command time -f '%e s, %M kB' -a -o "$name.ours" threadlife lab "$program" --all >ours.txt
    command time -f '%e s, %M kB' -a -o "$name.harmony" harmony --noweb "${name,}.hny" >harmony.txt 2>&1
  done
  # A time counts only if the search was complete, and found nothing.
  grep -q 'No schedule fails' ours.txt
  grep -q 'No issues found' harmony.txt
  echo "$name"
  echo "  threadlife  $(median "$name.ours"), $(grep -o '[0-9,]* states' ours.txt)"
  echo "  Harmony     $(median "$name.harmony"), $(grep -oP '\* \K[0-9]+ states' harmony.txt)"
done
