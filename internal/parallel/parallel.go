// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"wfc/internal/diag"
)

// Each calls work with each number below a count, and waits. It starts no more once the context has ended.
// The error is the context's, or a panic's.
func Each(ctx context.Context, count int, work func(i int)) error {
	errs := make([]error, min(runtime.GOMAXPROCS(0), count))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for worker := range errs {
		workers.Go(func() {
			defer diag.Recover(&errs[worker])
			for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(context.Cause(ctx), errors.Join(errs...))
}
