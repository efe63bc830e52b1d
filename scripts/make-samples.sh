#!/usr/bin/env bash
# Remakes the clean sources in public/samples from Debian 12 packages. The app degrades them.
# Needs apt-get, ImageMagick, ffmpeg and the DejaVu fonts.
set -euo pipefail
samples=$(cd "$(dirname "$0")/../public/samples" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
apt-get download lomiri-wallpapers-16.04 python3-skimage opencv-doc
for package in *.deb; do dpkg-deb --extract "$package" .; done

# The size of a DAVIS346 frame.
fit=(-resize '346x260^' -gravity center -extent 346x260 +repage -strip)
lossless=(-define webp:lossless=true)
convert usr/share/backgrounds/Picture_1A_by_freespace.jpg "${fit[@]}" "${lossless[@]}" "$samples/brushes.webp"
convert usr/share/backgrounds/picosdeeuropa_by_Aitzol_Berasategi.jpg "${fit[@]}" "${lossless[@]}" "$samples/mountains.webp"

convert -size 12x8 xc: -fx '(i + j) % 2 ? 0.88 : 0.1' -scale 108x72 coarse.png
convert -size 36x12 xc: -fx '(i + j) % 2 ? 0.88 : 0.1' -scale 108x36 fine.png
convert -size 108x84 xc:gray88 -fill gray10 -font DejaVu-Sans \
  -pointsize 17 -annotate +3+20 'Events see' -pointsize 12 -annotate +3+39 'only what moves' \
  -pointsize 9 -annotate +3+56 'and this line is too small' -pointsize 7 -annotate +3+72 '0123456789 ABCDEFGHIJKL' text.png
convert coarse.png fine.png text.png -append -bordercolor gray88 -border 6 chart.png
convert usr/lib/python3/dist-packages/skimage/data/coffee.png "${fit[@]}" \
  chart.png -gravity west -geometry +14+0 -composite -depth 8 "${lossless[@]}" "$samples/chart.webp"

gunzip --stdout usr/share/doc/opencv-doc/opencv4/html/box.mp4.gz > box.mp4
ffmpeg -v fatal -y -i box.mp4 -ss 4 -frames:v 40 -an -map_metadata -1 \
  -vf 'fps=15,scale=346:260:flags=lanczos:out_color_matrix=bt709,setsar=1' -pix_fmt yuv420p \
  -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 \
  -c:v libvpx-vp9 -crf 14 -b:v 0 -g 20 "$samples/box.webm"
