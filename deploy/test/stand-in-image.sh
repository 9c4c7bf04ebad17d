#!/usr/bin/env bash
# Writes an image archive to standard output, laid out as deploy/Dockerfile's is, from $PACKAGE and this machine's Java
# and journalctl. It needs no container engine.
set -euo pipefail

folder=$WORK/image
mkdir -p "$folder"/root/{etc,opt,usr/local/bin}
jdk=$(dirname "$(dirname "$(realpath "$(command -v java)")")")
programs=(/bin/sh /usr/bin/{cksum,dirname,journalctl,ls,mkdir,readlink})
mapfile -t libraries < <(ldd "${programs[@]}" "$jdk"/lib/{server/libjvm,libzip}.so /lib/*/libpthread.so.0 /lib/*/libdl.so.2 |
    awk '/0x/ {for (i = 1; i <= NF; i++) if ($i ~ /^\//) print $i}' | grep -v "^$jdk" | sort -u)

cp -al "$PACKAGE" "$folder/root/opt/faultline"
ln -s /opt/faultline/bin/faultline "$jdk/bin/java" "$folder/root/usr/local/bin/"
printf '%s\n' root:x:0:0::/root:/bin/sh faultline:x:65532:65532::/var/lib/faultline:/bin/sh >"$folder/root/etc/passwd"
chmod -R go+rX "$folder/root"
tar -C "$folder/root" -cf "$folder/layer.tar" .
tar -rhPf "$folder/layer.tar" --hard-dereference --transform 's|^/||' --exclude src.zip --exclude ct.sym --exclude '*nocoops*' --exclude 'libatk*' \
    "${programs[@]}" "${libraries[@]}" /lib/*/libpthread.so.0 /lib/*/libdl.so.2 "$jdk"/{bin/java,conf,lib}

jq -n --arg id "sha256:$(openssl dgst -sha256 -r "$folder/layer.tar" | cut -c1-64)" --arg arch "$(dpkg --print-architecture)" '{
    architecture: $arch, os: "linux", rootfs: {type: "layers", diff_ids: [$id]},
    config: {Env: ["PATH=/usr/local/bin:/usr/bin:/bin"], User: "65532:65532", WorkingDir: "/var/lib/faultline",
             Entrypoint: ["faultline"]}}' >"$folder/config.json"
echo '[{"Config": "config.json", "RepoTags": ["localhost/faultline:test"], "Layers": ["layer.tar"]}]' >"$folder/manifest.json"
tar -C "$folder" -c manifest.json config.json layer.tar
rm -rf "$folder"
