#!/bin/sh
# Creates the Secrets that the plain manifests need, as does the chart with createSecrets=false. It replaces none.
#
#   secrets.sh [NAMESPACE [NAME]]     both are faultline by default; NAME is what the release's objects start with
set -eu

namespace=${1:-faultline}
name=${2:-faultline}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Collectors trust this one certificate, whatever address they find it at.
openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj "/CN=$name-broker" \
    -keyout "$folder/tls.key" -out "$folder/tls.crt" 2>"$folder/log" || {
    cat "$folder/log" >&2
    exit 1
}
cp "$folder/tls.crt" "$folder/ca.crt"
for key in password reader-password token; do
    printf %s "$(openssl rand -hex 24)" >"$folder/$key"
done

create() {
    kubectl -n "$namespace" create secret generic "$@"
}
create "$name-broker" --from-file "$folder/tls.crt" --from-file "$folder/tls.key" --from-file "$folder/reader-password"
create "$name-collector" --from-file "$folder/ca.crt" --from-file "$folder/password"
create "$name-history" --from-file "$folder/token"
