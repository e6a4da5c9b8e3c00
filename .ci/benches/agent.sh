# What an agent receives over MCP. These are sizes, with no peer.
source "$(dirname "$0")/lib.bash"
cd "$WORK"
"$DOCKET" demo desk --no-tui >/dev/null
cd desk

meta='"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}'
ask() { echo "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"$1\",\"params\":{$2$meta}}" | "$DOCKET" mcp --as bench; }
size() { printf '%s\t\t%s bytes\t\t\n' "$1" "$(wc -c)"; }
# An answer holds its JSON twice, and a model is shown one of the two.
call() { ask tools/call "\"name\":\"$1\",\"arguments\":$2," | grep -v '"isError":true' | sed 's/.*"structuredContent"://'; }

ask tools/list '' | size "the list of MCP tools"
call read '{"place":"budget.xlsx#Q3!A2:E2"}' | tee ../read | size "\`read\` of five cells"
hash=$(grep -o '"hash":"[0-9a-f]*' ../read | cut -c9-20)
call stage "{\"summary\":\"Rent\",\"cite\":[\"budget.xlsx@$hash#Q3!C2\"],\"set\":[{\"path\":\"budget.xlsx\",\"base\":\"$hash\",\"locator\":\"Q3!B5\",\"value\":\"Estates\"}]}" | tee ../stage | size "\`stage\` of one cell"
id=$(grep -o '^{"id":"e[0-9]*' ../stage | cut -c8-)
"$DOCKET" approve "$id" --reviewer bench >/dev/null
call wait "{\"id\":\"$id\"}" | size "\`wait\` for its approval"
