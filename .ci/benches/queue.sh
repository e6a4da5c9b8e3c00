# The screen opens as fast on a long queue as on a short one.
source "$(dirname "$0")/lib.bash"
(cd "$ROOT" && go build -o "$WORK/firstframe" ./.ci/firstframe && BENCH_KEEP="$WORK" go test ./core -run '^$' -bench Queue -benchtime 1x >/dev/null)
cd "$WORK"

open="./firstframe changed $DOCKET -C"
$open queue1000
row "the screen's first diff, with 1,000 waiting and 100,000 past items" "with 10" "$(ratio --runs 30 "$open queue1000" "$open queue10")" 2
