// Package lsp is the language server: the wire between an editor and package assist.
//
// One goroutine reads the messages, and applies each edit before it reads the next. So a request sees exactly
// the edits that came before it. It is then answered on a goroutine of its own, from a workspace that no later
// edit changes. The protocol package's own server is not used, since it lets notifications overtake each other.
package lsp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"wfc/internal/analysis/lint"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/editor/assist"
	"wfc/internal/files/watch"
)

// Options is what does not come from the editor.
type Options struct {
	Compiler *compile.Compiler
	// Settings are those that apply until the editor gives its own.
	Settings lint.Settings
	MaxSteps int
	Version  string
}

// ErrNoShutdown is the error for an exit that no shutdown came before. The protocol wants exit code 1 for it.
var ErrNoShutdown = errors.New("the editor said exit without shutdown")

type server struct {
	Options
	outbox
	context context.Context
	watcher *watch.Watcher // nil if the system has none to give
	working sync.WaitGroup

	// mutex guards the rest.
	mutex sync.Mutex
	// workspace is replaced, and never changed, so a copy of it is a snapshot.
	workspace    assist.Workspace
	documents    map[string]*document // by path
	requests     map[jsonrpc2.ID]*request
	settings     settings
	toolsProblem string

	isInitialized, isShutDown bool
	// canRefreshHints is set if the editor can be told to ask for hints again, and refreshes counts how often it was.
	canRefreshHints bool
	refreshes       int64
}

// Serve talks to an editor until that says exit, or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	wire := &transport{in: in, Writer: out}
	s := &server{
		Options: options, context: ctx, outbox: outbox{stream: jsonrpc2.NewHeaderStream(wire)},
		workspace: assist.Workspace{
			Compiler: options.Compiler, Callers: new(assist.Callers), Settings: options.Settings, MaxSteps: options.MaxSteps,
		},
		documents: map[string]*document{}, requests: map[jsonrpc2.ID]*request{},
	}
	defer s.writing.Wait()
	defer s.working.Wait()
	s.watcher, _ = watch.New(s.diskChanged)
	if s.watcher != nil { // without one, saving a file still has the others checked
		defer s.watcher.Close()
	}
	defer stop()
	for {
		message, _, err := s.stream.Read(ctx)
		switch {
		case err == nil:
		case errors.Is(wire.err, io.EOF):
			return nil
		case wire.err != nil || ctx.Err() != nil:
			return cmp.Or(context.Cause(ctx), wire.err)
		default:
			s.respond(jsonrpc2.ID{}, nil, jsonrpc2.NewError(jsonrpc2.ParseError, err.Error()))
		}
		switch message := message.(type) {
		case *jsonrpc2.Call:
			if err := s.dispatch(message); err != nil {
				s.respond(message.ID(), nil, err)
			}
		case *jsonrpc2.Notification:
			if message.Method() == protocol.MethodExit {
				return s.exit()
			}
			if err := s.apply(message); err != nil {
				s.log(fmt.Errorf("%s: %w", message.Method(), err))
			}
		}
	}
}

// transport joins the input and output streams and records the error of the last read. Serve uses that error to tell a closed or failed
// input, which ends the session, from one malformed message, after which it can keep reading.
type transport struct {
	in io.Reader
	io.Writer
	err error
}

func (w *transport) Read(p []byte) (n int, err error) {
	n, w.err = w.in.Read(p)
	return n, w.err
}

func (*transport) Close() error { return nil }

func (s *server) exit() error {
	if !s.isShutDown {
		return ErrNoShutdown
	}
	return nil
}

func (s *server) log(err error) {
	s.notify(protocol.MethodWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
}

// withParams decodes the parameters of a message. Their bytes are copied, since the stream uses its buffer again.
func withParams[P any](encoded []byte, use func(*P) error) error {
	params := new(P)
	if err := protocol.Unmarshal(bytes.Clone(encoded), params); err != nil {
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return use(params)
}

func (s *server) apply(n *jsonrpc2.Notification) (err error) {
	defer diag.Recover(&err)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isInitialized || s.isShutDown {
		return nil
	}
	switch n.Method() {
	case protocol.MethodTextDocumentDidOpen:
		return withParams(n.Params(), s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return withParams(n.Params(), s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return withParams(n.Params(), s.didClose)
	case protocol.MethodWorkspaceDidChangeConfiguration:
		return withParams(n.Params(), s.didChangeConfiguration)
	case protocol.MethodCancelRequest:
		return withParams(n.Params(), s.cancelRequest)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.applySettings() // the server's own watcher hears nothing from a network drive
	}
	return nil
}

func (s *server) diskChanged() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.context.Err() == nil && !s.isShutDown {
		s.applySettings() // the file of tools may be what has changed
	}
}

func (s *server) initialize(params *protocol.InitializeParams) protocol.InitializeResult {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // Editors without workspace folders still send only this.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	for _, folder := range folders {
		if folder.URI.IsFile() {
			s.workspace.Folders = append(s.workspace.Folders, realFolder(folder.URI.FsPath()))
		}
	}
	if can := params.Capabilities.Workspace; can != nil && can.InlayHint != nil && can.InlayHint.RefreshSupport != nil {
		s.canRefreshHints = *can.InlayHint.RefreshSupport
	}
	s.isInitialized = true
	s.readSettings(params.InitializationOptions)
	yes := protocol.Boolean(true)
	return protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "wfc", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
			},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"$", "{", ".", "(", "/", "'"}},
			RenameProvider:     &protocol.RenameOptions{PrepareProvider: new(true)},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes,
			InlayHintProvider: yes, DocumentSymbolProvider: yes, CodeActionProvider: yes,
		},
	}
}
