# shellcheck shell=bash
say() { printf '[%3ds] %s\n' "$SECONDS" "$*"; }

die() {
    echo "FAILED: $*" >&2
    exit 1
}

# await SECONDS DESCRIPTION COMMAND...
await() {
    local end=$((SECONDS + $1)) what=$2 output
    shift 2
    until output=$("$@" 2>&1); do
        ((SECONDS < end)) || die "timed out waiting until $what: $output"
        sleep 0.5
    done
    say "$what"
}

# holds TEXT COMMAND...: the command succeeds, and prints the text.
holds() {
    local output
    output=$("${@:2}") && [[ $output == *"$1"* ]] && return
    echo "expected \"$1\" from ${*:2}, which printed: ${output:0:4000}" >&2
    return 1
}

# refuses TEXT COMMAND...: the command fails, and says the text.
refuses() {
    local output
    ! output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
    die "expected a refusal with \"$1\" from ${*:2}, which printed: $output"
}
