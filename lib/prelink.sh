#!/bin/sh
# Make a static library in which only the public names are global, so that none of the others can
# clash with the host's: prelink.sh OUTPUT INPUT OBJCOPY AR COMPILER...
set -eu
output=$1 input=$2 objcopy=$3 ar=$4
shift 4
object=${output%.a}.o
"$@" -r -nostdlib -Wl,--whole-archive "$input" -o "$object"
"$objcopy" --wildcard --keep-global-symbol='phylonn_*' "$object"
rm -f "$output"
"$ar" rcsD "$output" "$object"
rm "$object"
