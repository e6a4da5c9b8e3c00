# What the proxy and the hooks add to a tool call.
source "$(dirname "$0")/lib.bash"

added=$(cd "$ROOT" && go test ./cli/gate/proxy -run '^$' -bench Read -benchtime 1000x | awk '{ for (i = 2; i <= NF; i++) if ($i == "ratio") print $(i - 1) }')
row "what \`gate proxy\` adds to a read call" "one store write" "${added:?the benchmark failed}" 2

cd "$WORK"
"$DOCKET" init >/dev/null
"$DOCKET" gate init >/dev/null
echo '{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Read","tool_input":{"file_path":"policy.toml"}}' >event.json
row "\`gate hook\` before a client's own read" "\`status\`" "$(ratio "sh -c '$DOCKET gate hook claude <event.json'" "sh -c '$DOCKET status <event.json'")" 1.5
