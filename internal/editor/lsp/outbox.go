package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// outbox writes messages in order, without making their sender wait. An editor that is
// busy writing a large file to us does not read, and the server must go on reading meanwhile.
type outbox struct {
	stream  jsonrpc2.Stream
	writing sync.WaitGroup

	queue   sync.Mutex
	waiting []jsonrpc2.Message // the first is being written
}

func (o *outbox) send(message jsonrpc2.Message) {
	o.queue.Lock()
	defer o.queue.Unlock()
	o.waiting = append(o.waiting, message)
	if len(o.waiting) == 1 {
		o.writing.Go(func() { o.drain(message) })
	}
}

func (o *outbox) drain(next jsonrpc2.Message) {
	for next != nil {
		_, _ = o.stream.Write(context.Background(), next) // if the editor is gone, the input ends too
		o.queue.Lock()
		o.waiting[0], next = nil, nil
		o.waiting = o.waiting[1:]
		if len(o.waiting) > 0 {
			next = o.waiting[0]
		}
		o.queue.Unlock()
	}
}

func (o *outbox) notify(method string, params any) {
	if encoded, err := protocol.Marshal(params); err == nil {
		o.send(jsonrpc2.NewNotification(method, encoded))
	}
}
