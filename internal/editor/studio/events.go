package studio

import (
	"io"
	"net/http"
	"sync"
)

// broadcast wakes all who wait. The zero broadcast is ready to use.
type broadcast struct {
	mutex sync.Mutex
	next  chan struct{}
}

// wait returns a channel that the next send closes.
func (b *broadcast) wait() <-chan struct{} {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.next == nil {
		b.next = make(chan struct{})
	}
	return b.next
}

func (b *broadcast) send() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.next != nil {
		close(b.next)
		b.next = nil
	}
}

// events tells a page to look again: at once, and then whenever a file has changed.
// When the stream ends, the page knows that the server has.
func (s *Server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		changed := s.changes.wait()
		if _, err := io.WriteString(w, "data: changed\n\n"); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
