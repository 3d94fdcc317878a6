package lsp

import (
	"context"
	"errors"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"wfc/internal/diag"
	"wfc/internal/editor/assist"
)

// request is one that is being answered, about an open document as it was when the request came.
type request struct {
	assist.Workspace
	snapshot
	id      jsonrpc2.ID
	method  string
	context context.Context
	cancel  context.CancelCauseFunc
	// uris has those of the open documents, by path.
	uris map[string]uri.URI
	*outbox
}

// answer works out the result of a request. That is any value which the protocol package can encode.
type answer func(*request) (any, error)

func (s *server) dispatch(call *jsonrpc2.Call) (err error) {
	defer diag.Recover(&err)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch method := call.Method(); {
	case s.isShutDown || s.isInitialized && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "it is too late for "+method)
	case method == protocol.MethodInitialize:
		return withParams(call.Params(), func(params *protocol.InitializeParams) error {
			s.respond(call.ID(), s.initialize(params), nil)
			return nil
		})
	case !s.isInitialized:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize comes first")
	case method == protocol.MethodShutdown:
		s.isShutDown = true
		s.respond(call.ID(), nil, nil)
		return nil
	}
	return s.dispatchFeature(call)
}

func (s *server) dispatchFeature(call *jsonrpc2.Call) error {
	switch call.Method() {
	case protocol.MethodTextDocumentCompletion:
		return start(s, call, (*request).completion)
	case protocol.MethodTextDocumentHover:
		return start(s, call, (*request).hover)
	case protocol.MethodTextDocumentDefinition:
		return start(s, call, (*request).definition)
	case protocol.MethodTextDocumentReferences:
		return start(s, call, (*request).references)
	case protocol.MethodTextDocumentPrepareRename:
		return start(s, call, (*request).prepareRename)
	case protocol.MethodTextDocumentRename:
		return start(s, call, (*request).rename)
	case protocol.MethodTextDocumentInlayHint:
		return start(s, call, (*request).inlayHints)
	case protocol.MethodTextDocumentDocumentSymbol:
		return start(s, call, (*request).symbols)
	case protocol.MethodTextDocumentCodeAction:
		return start(s, call, (*request).codeActions)
	}
	return jsonrpc2.NewError(jsonrpc2.MethodNotFound, "wfc does not answer "+call.Method())
}

// start decodes a request about a document, and has it answered in the background.
func start[P, R any](s *server, call *jsonrpc2.Call, feature func(*request, *P) (R, error)) error {
	type about struct {
		TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	}
	return withParams(call.Params(), func(about *about) error {
		return withParams(call.Params(), func(params *P) error {
			s.startAnswer(call, s.documents[s.pathOf(about.TextDocument.URI)], func(r *request) (any, error) { return feature(r, params) })
			return nil
		})
	})
}

func (s *server) startAnswer(call *jsonrpc2.Call, d *document, work answer) {
	if d == nil { // it is not open
		s.respond(call.ID(), nil, nil)
		return
	}
	r := &request{
		Workspace: s.workspace, snapshot: d.snapshot, id: call.ID(),
		method: strings.Clone(call.Method()), uris: s.uris(), outbox: &s.outbox,
	}
	// Nobody waits for the completions or the hover of where the cursor was.
	if r.method == protocol.MethodTextDocumentCompletion || r.method == protocol.MethodTextDocumentHover {
		s.cancel(protocol.ErrRequestCancelled, func(older *request) bool { return older.method == r.method && older.path == r.path })
	}
	r.context, r.cancel = context.WithCancelCause(s.context)
	s.requests[r.id] = r
	s.working.Go(func() {
		var result any
		err := d.withWorkSlot(r.context, func() (err error) {
			result, err = work(r)
			return err
		})
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.requests, r.id)
		if cause := context.Cause(r.context); cause != nil {
			err = cause
		}
		r.cancel(nil)
		s.respond(r.id, result, err)
	})
}

func (s *server) cancel(cause error, picks func(*request) bool) {
	for _, r := range s.requests {
		if picks(r) {
			r.cancel(cause)
		}
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	s.cancel(protocol.ErrRequestCancelled, func(r *request) bool { return r.id == id })
	return nil
}

func (s *server) respond(id jsonrpc2.ID, result any, err error) {
	const requestFailed = -32803
	var encoded []byte
	if err == nil {
		encoded, err = protocol.Marshal(result)
	}
	if _, hasCode := errors.AsType[*jsonrpc2.Error](err); err != nil && !hasCode {
		err = jsonrpc2.NewError(requestFailed, err.Error())
	}
	s.send(jsonrpc2.NewResponse(id, encoded, err))
}
