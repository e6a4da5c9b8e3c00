# A workspace of 50,000 files.
source "$(dirname "$0")/lib.bash"
mkdir "$WORK/big" && cd "$WORK/big"

awk 'BEGIN {
	for (d = 0; d < 500; d++) {
		system("mkdir -p " int(d / 25) "/" d)
		for (f = 0; f < 100; f++) {
			name = int(d / 25) "/" d "/" f ".txt"
			for (l = 0; l <= (d * 7 + f * 13) % 200; l++) print name, "has line", l, "of an ordinary text" >name
			close(name)
		}
	}
}'
find . -type f >../names
git init -q && git add -A && git -c user.name=bench -c user.email=bench@example.com commit -qm files
sleep 3 # Neither tool trusts a file that has only just been written.
git status >/dev/null

row "a first scan of 50,000 files" "\`b3sum\`" "$(ratio --prepare "sh -c 'rm -rf .docket; $DOCKET init'" "$DOCKET status" 'xargs -a ../names b3sum')" 1.5
"$DOCKET" status >/dev/null
row "\`status\` on 50,000 unchanged files" "\`git status\`" "$(ratio "$DOCKET status" 'git status')" 2

# Each run stages a new file, and each approval takes the oldest that waits.
cat >../next <<-NEXT
	n=\$((\$(cat ../\$1.n 2>/dev/null || echo 0) + 1)); echo \$n >../\$1.n
	case \$1 in
	stage) exec $DOCKET stage -m New --put 3/80/new\$n.txt=../next ;;
	approve) exec $DOCKET approve e\$n --reviewer bench ;;
	*) exec $DOCKET status ;;
	esac
NEXT
row "\`stage\` among 50,000 files" "\`status\`" "$(ratio --runs 15 'sh ../next stage' 'sh ../next status')" 2
row "\`approve\` among 50,000 files" "\`status\`" "$(ratio --runs 15 'sh ../next approve' 'sh ../next status')" 2
test "$(ls 3/80 | grep -c new)" = 17
