// Package studio serves the page on which an author sees a workflow and its model together.
//
// The server is thin: the page asks for a view of some inputs, and gets what compile, the analyses and the
// scene make of them. It keeps only the files as they were last read, the identity of each step, and what is needed to undo edits.
// The page is in page/, as plain modules with one for each pane.
package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/files/watch"
	"wfc/internal/limit"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var page embed.FS

// Options says what to show.
type Options struct {
	Compiler *compile.Compiler
	Path     string
	// Inputs are those that the page starts with. What Files hold comes before them, and is read again when it changes.
	Inputs compile.Inputs
	Files  compile.InputFiles
	// Lint says which checks find the problems that the page lists.
	Lint lint.Settings
	// Wording puts the advice of diagnostics in the words of the command line.
	Wording diag.Wording
	// Command returns the command line that expands the workflow with some params files, and some inputs after them.
	Command func(params []string, changes sweep.Changes) string
}

// Server is the studio of one workflow.
type Server struct {
	Options
	listener net.Listener
	token    string
	root     files.Root
	watcher  *watch.Watcher
	changes  broadcast

	loading              sync.Mutex
	loaded, lastReadable *project
	identities           identities

	// writing is held for all of an edit, so that two tabs take turns.
	writing      sync.Mutex
	done, undone []savedEdit
}

// Listen opens a port on loopback. With 0, the system chooses one.
func Listen(port int, options Options) (s *Server, err error) {
	s = &Server{Options: options, token: rand.Text()}
	if s.root, err = new(files.Disk).Root(options.Path, options.Compiler.Root); err != nil {
		return nil, files.Describe("read", options.Path, err)
	}
	if s.listener, err = net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); err != nil {
		return nil, err
	}
	if s.watcher, err = watch.New(s.changes.send); err != nil {
		return nil, errors.Join(files.Describe("watch", options.Path, err), s.listener.Close())
	}
	return s, nil
}

// Address returns that of the page. Its path is a secret, without which no request is answered.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/" + s.token + "/"
}

// Serve answers until the context ends, and then lets an edit that is under way finish.
func (s *Server) Serve(ctx context.Context) error {
	defer s.watcher.Close()
	server := &http.Server{
		Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() {
		s.writing.Lock()
		defer s.writing.Unlock()
		_ = server.Close() // Serve returns all the same
	})()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	static, _ := fs.Sub(page, "page") // the name is valid
	routes.Handle("GET /", http.FileServerFS(static))
	routes.HandleFunc("GET /events", s.events)
	routes.Handle("POST /view", answer(s, s.view))
	routes.Handle("POST /form", answer(s, s.form))
	routes.Handle("POST /calls", answer(s, s.calls))
	routes.Handle("POST /parts", answer(s, s.parts))
	routes.Handle("POST /command", answer(s, s.command))
	routes.Handle("POST /problems", answer(s, s.problems))
	routes.Handle("POST /download", answer(s, s.download))
	routes.Handle("POST /edit", answer(s, s.edit))
	routes.Handle("POST /field", answer(s, s.changeField))
	routes.Handle("POST /undo", answer(s, s.undo))
	routes.Handle("POST /save", answer(s, s.save))
	return routes
}

// guard rejects requests that do not come from the studio's page. It checks Host against DNS rebinding, Origin against cross-site
// requests, and the secret token at the start of the path. It also sets the security headers.
func (s *Server) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port:
			http.Error(w, "The studio answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The studio answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the whole address that wfc studio has printed. It is another each time that the studio starts.",
				http.StatusForbidden)
		case r.URL.Path == "/"+s.token:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+s.token, next).ServeHTTP(w, r)
		}
	})
}

// blob is an answer that is not JSON.
type blob struct {
	contentType string
	pieces      [][]byte
}

// answer wraps work as an HTTP handler. It decodes the JSON body into Q, and sends the result as JSON, or unchanged if it is a blob. The
// text of an error is shown to the user, so it must read as a sentence.
func answer[Q, A any](s *Server, work func(context.Context, *project, Q) (A, error)) http.HandlerFunc {
	reply := func(w http.ResponseWriter, r *http.Request) (err error) {
		defer diag.Recover(&err)
		var question Q
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, int64(limit.FileSize.Max()))).Decode(&question); err != nil {
			return err
		}
		result, err := work(r.Context(), s.load(r.Context()), question)
		if err != nil {
			return err
		}
		content, isBlob := any(result).(blob)
		if !isBlob {
			encoded, err := json.Marshal(result)
			content = blob{"application/json", [][]byte{encoded}}
			if err != nil {
				return err
			}
		}
		w.Header().Set("Content-Type", content.contentType)
		for _, piece := range content.pieces {
			_, _ = w.Write(piece) // the page has moved on
		}
		return nil
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if err := reply(w, r); errors.Is(err, errConflict) {
			http.Error(w, err.Error(), http.StatusConflict)
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		}
	}
}
