package adapt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"wfc/internal/diag"
)

// Timeout bounds the time to get embeddings. A local server may first have to load its model.
const Timeout = 20 * time.Second

// Endpoint is where embeddings come from.
type Endpoint struct {
	url        *url.URL
	model, key string
}

// NewEndpoint takes the full URL, or the server's root or /v1. The model and the key may be empty.
func NewEndpoint(address, model, key string) (*Endpoint, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("want a URL that starts with http:// or https://")
	}
	switch path := strings.TrimSuffix(u.Path, "/"); {
	case path == "":
		u.Path = "/v1/embeddings"
	case strings.HasSuffix(path, "/v1"):
		u.Path = path + "/embeddings"
	}
	return &Endpoint{u, model, key}, nil
}

// Cosines returns each text's cosine similarity with the prompt.
func (e *Endpoint) Cosines(ctx context.Context, prompt string, texts []string) (map[string]float64, error) {
	vectors, err := e.embedAll(ctx, append([]string{prompt}, texts...))
	cosines := map[string]float64{}
	for i := 0; err == nil && i < len(texts); i++ {
		cosines[texts[i]], err = cosine(vectors[0], vectors[i+1])
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("no answer in time")
	}
	if err != nil {
		return nil, fmt.Errorf("embeddings from %s: %w", e.url.Redacted(), err)
	}
	return cosines, nil
}

func (e *Endpoint) embedAll(ctx context.Context, texts []string) (vectors [][]float64, err error) {
	const largestBatch = 2048 // the most that OpenAI's API takes in one request
	for batch := range slices.Chunk(texts, largestBatch) {
		more, err := e.embed(ctx, batch)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, more...)
	}
	return vectors, nil
}

func (e *Endpoint) embed(ctx context.Context, texts []string) ([][]float64, error) {
	body, err := e.post(ctx, texts)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Data []struct {
			Index     *int
			Embedding []float64
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, fmt.Errorf("the reply is not a list of embeddings: %w", err)
	}
	if len(reply.Data) != len(texts) {
		return nil, fmt.Errorf("asked for %s, and got %d", diag.Count(len(texts), "embedding"), len(reply.Data))
	}
	vectors := make([][]float64, len(texts))
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i < 0 || i >= len(vectors) || vectors[i] != nil {
			return nil, fmt.Errorf("the reply has a wrong index, %d", i)
		}
		vectors[i] = item.Embedding
	}
	return vectors, nil
}

func (e *Endpoint) post(ctx context.Context, texts []string) ([]byte, error) {
	const largestReply = 256 << 20
	question, err := json.Marshal(struct {
		Model string   `json:"model,omitempty"`
		Input []string `json:"input"`
	}{e.model, texts})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), bytes.NewReader(question))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.key != "" {
		request.Header.Set("Authorization", "Bearer "+e.key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // without the URL, which the caller adds
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	if err == nil && response.StatusCode != http.StatusOK {
		said := strings.TrimSpace(string(body))
		if e.key != "" {
			said = strings.ReplaceAll(said, e.key, "…")
		}
		err = fmt.Errorf("%s: %s", response.Status, diag.Shorten(said, 300))
	}
	return body, err
}

func cosine(a, b []float64) (float64, error) {
	if len(a) != len(b) {
		return 0, errors.New("the embeddings differ in length")
	}
	var product, aa, bb float64
	for i := range a {
		product, aa, bb = product+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	if aa == 0 || bb == 0 {
		return 0, errors.New("an embedding is empty")
	}
	return product / math.Sqrt(aa*bb), nil
}
