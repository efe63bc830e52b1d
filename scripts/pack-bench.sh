#!/usr/bin/env bash
# Packs `evlux bench`, with Node and Dawn, into a folder for a Linux server of this machine's architecture.
set -euo pipefail
folder=$(realpath -m "${1:?Name the folder to make.}")
cd "$(dirname "$0")/.."
npm run --silent build
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT

cp "$(node -p process.execPath)" "$staged/node"
cp -r --parents bin dist-cli package.json LICENSE THIRD-PARTY-NOTICES.md dist/licences.txt dist/models dist/assets/*.onnx dist/assets/ort-*.js \
  node_modules/webgpu/{package.json,index.js,LICENSE*,"dist/linux-$(node -p process.arch)"} "$staged"
find "$staged" -name '*.br' -delete

mkdir -p "$folder"
tar --create --directory "$staged" . | xz --x86 --lzma2=preset=9 > "$folder/evlux.tar.xz"
cat > "$folder/bench" << 'END'
#!/bin/sh
set -e
cd "$(dirname "$0")"
[ -d evlux ] || { mkdir -p unpacking && tar -xJf evlux.tar.xz -C unpacking && mv unpacking evlux; }
exec evlux/node evlux/bin/evlux.js bench --backend webgpu "$@"
END
chmod +x "$folder/bench"
du -sh --si "$folder"
