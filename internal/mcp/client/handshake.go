package client

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A server of the protocol's 2026-07-28 revision answers the probe server/discover, and an older one wants initialize.
// The specification has a client send the probe, and fall back on an error or after a time. Two cases remain:
//
//   - An older server may exit on the probe. It is started again, and not probed.
//   - A newer one may only be slow to start. It then refuses initialize, and is probed again without a time limit.
const (
	probeMethod   = "server/discover"
	probePatience = 3 * time.Second
	// lastInitializeVersion is the last revision that begins with initialize.
	lastInitializeVersion = "2025-11-25"
)

// handshake is one attempt to open a session.
type handshake struct {
	version  string        // the revision to ask for; "" for the newest
	patience time.Duration // for the probe; 0 for no limit

	probeTimedOut atomic.Bool
	agreed        atomic.Pointer[string] // the revision, once it is known
}

// openSession opens the first session, or one in the place of the last.
func (s *Server) openSession(ctx context.Context) error {
	first := &handshake{patience: probePatience}
	switch err := s.shakeHands(ctx, first); {
	case err == nil || ctx.Err() != nil:
		return err
	case s.process != nil && s.process.endsWithin(exitDelay):
		s.process.stop(0)
		if err := s.start(); err != nil {
			return err
		}
		return s.shakeHands(ctx, &handshake{version: lastInitializeVersion})
	case first.probeTimedOut.Load():
		return s.shakeHands(ctx, new(handshake))
	default:
		return err
	}
}

func (s *Server) shakeHands(ctx context.Context, h *handshake) error {
	client := mcp.NewClient(&mcp.Implementation{Name: "wfc", Version: s.options.Version}, &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{}, // by default the SDK offers roots
		// This handler is empty because wire.Read records the notification. It must exist: under the newer protocol version the client
		// has to subscribe to changes of the tool list, and the SDK does that only if there is a handler.
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) {},
	})
	client.AddSendingMiddleware(h.watch)
	transport := &wire{toolsChanged: &s.toolsChanged}
	if s.process != nil {
		transport.below = stdioTransport{s.process}
	} else {
		transport.below = httpTransport(s.address, &h.agreed)
	}
	session, err := await(ctx, s.process, func() (*mcp.ClientSession, error) {
		return client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: h.version})
	})
	if err != nil {
		return err
	}
	about := session.InitializeResult()
	h.agreed.Store(&about.ProtocolVersion)
	s.session = session
	if about.ServerInfo != nil {
		s.Name = about.ServerInfo.Name
	}
	s.MayChangeTools = about.Capabilities != nil && about.Capabilities.Tools != nil && about.Capabilities.Tools.ListChanged
	return nil
}

// watch limits the wait for the probe, and notes the revision that initialize agrees on.
func (h *handshake) watch(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == probeMethod && h.patience > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(withExchange(ctx, &exchange{isProbe: true}), h.patience)
			defer cancel()
		}
		result, err := next(ctx, method, request)
		if method == probeMethod && errors.Is(err, context.DeadlineExceeded) {
			h.probeTimedOut.Store(true)
		}
		if initialized, ok := result.(*mcp.InitializeResult); ok && err == nil {
			h.agreed.Store(&initialized.ProtocolVersion)
		}
		return result, err
	}
}

// renewSession opens a session in the place of one that has expired or broken.
func (s *Server) renewSession(ctx context.Context) error {
	ctx, cancel := s.withConnectTimeout(ctx)
	defer cancel()
	s.closeSession(exitDelay)
	if err := s.openSession(ctx); err != nil {
		return err
	}
	return s.ListTools(ctx) // the SDK needs the list, since a schema can ask for arguments to go in headers too
}
