package core

import (
	"fmt"
	"testing"

	"docket/core/stored"
)

// BenchmarkApproveAll gives the time of one approval, in a run that empties the queue.
func BenchmarkApproveAll(b *testing.B) {
	for _, size := range []int{10, 1000} {
		b.Run(fmt.Sprint("of", size), func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				desk, err := filledQueue(b, size+1, 0).As(stored.Actor{Name: "rita", Reviewer: true})
				if err != nil {
					b.Fatal(err)
				}
				items, err := desk.Queue()
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				// The first edit changes the file that all of them cite.
				if _, failed := desk.ApproveAll(items[1:], func(int) bool { return true }); len(failed) > 0 {
					b.Fatal(failed[0].Why)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/op")
		})
	}
}
