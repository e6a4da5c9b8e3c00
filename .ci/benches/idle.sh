# An open screen that nobody touches uses at most 0.5% of a core. It needs Linux, and top.
source "$(dirname "$0")/lib.bash"
(cd "$ROOT" && BENCH_KEEP="$WORK" go test ./core -run '^$' -bench Queue -benchtime 1x >/dev/null)
cd "$WORK"
"$DOCKET" demo desk --no-tui >/dev/null

# This runs each command in a terminal of its own, lets them all settle, and prints the share of one
# core, in percent, that each then uses over two minutes.
cat >idle.py <<'PYTHON'
import fcntl, glob, os, pty, select, shlex, struct, sys, termios, time

def start(command):
    pid, terminal = pty.fork()
    if pid == 0:
        words = shlex.split(command)
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 48, 160, 0, 0))
        os.execvpe(words[0], words, dict(os.environ, TERM="xterm-256color", DOCKET_AGENT="", XDG_CONFIG_HOME=os.getcwd()))
    return pid, terminal

def nanoseconds(pid):
    return sum(int(open(thread).read().split()[0]) for thread in glob.glob(f"/proc/{pid}/task/*/schedstat"))

def watch(seconds):
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        for terminal in select.select([t for _, t in programs], [], [], left)[0]:
            os.read(terminal, 1 << 16)  # It fails if the program has ended.

programs = [start(command) for command in sys.argv[1:]]
watch(20)
before = [nanoseconds(pid) for pid, _ in programs]
watch(120)
print(*((nanoseconds(pid) - was) / 120e9 * 100 for (pid, _), was in zip(programs, before)))
for _, terminal in programs:
    os.write(terminal, b"q")
for pid, _ in programs:
    os.waitpid(pid, 0)
PYTHON
shares=$(python3 idle.py "$DOCKET -C desk" "$DOCKET -C queue1000" top)
read -r small large top <<<"$shares"
over() { awk -v a="$1" -v b="$2" 'BEGIN { print a / b }'; }
printf '%s\t%s\t%.2f\tnone\t\n' "an idle screen's processor time" "\`top\`" "$(over "$small" "$top")"
row "an idle screen's processor time, in percent" "one core" "$small" 0.5
row "the same, with 1,000 waiting items" "one core" "$large" 0.5
