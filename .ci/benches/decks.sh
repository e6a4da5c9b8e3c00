# Reading and comparing two decks that differ in three places, and the cost of a frame.
source "$(dirname "$0")/lib.bash"

row "Read and compare two decks of 300 slides" "\`encoding/xml\` reading their tokens" \
	"$(go_ratio ./parsers/format/pptx 'BenchmarkDiff$/^(slides=300|tokens)$' slides=300 tokens)" 2
row "Read and compare two decks of 3,000 slides" "two of 300" "$(go_ratio ./parsers/format/pptx 'BenchmarkDiff$/slides' slides=3000 slides=300)" 12
row "A frame on a deck of 300 slides" "one of 30" "$(go_ratio ./diffview/slideview 'BenchmarkFrame$' slides=300 slides=30)" 1.5
