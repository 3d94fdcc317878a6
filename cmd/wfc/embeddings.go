package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"wfc/internal/adapt"
	"wfc/internal/lang/workflow"
)

// embeddingFlags switch on semantic adaptation. Without them, nothing but run and tools touches the network.
type embeddingFlags struct {
	address, model string
	endpoint       *adapt.Endpoint
}

func (f *embeddingFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.address, "embeddings", "", "at medium confidence, also keep steps described like the prompt, by the /v1/embeddings at `URL`")
	flags.StringVar(&f.model, "embedding-model", "", "the `NAME` of the model to ask; any key comes from WFC_EMBEDDINGS_KEY")
}

func (f *embeddingFlags) resolveEndpoint() (err error) {
	switch {
	case f.address == "" && f.model != "":
		return errors.New("--embedding-model needs --embeddings URL")
	case f.address == "":
		return nil
	}
	if f.endpoint, err = adapt.NewEndpoint(f.address, f.model, os.Getenv("WFC_EMBEDDINGS_KEY")); err != nil {
		return fmt.Errorf("--embeddings: %w", err)
	}
	return nil
}

// measure adds similarities to a request, if they can matter. A sweep tries medium confidence whatever the request says.
func (f *embeddingFlags) measure(request *adapt.Request, sweeps bool, tops ...*workflow.Workflow) (err error) {
	if f.endpoint == nil {
		return nil
	}
	var files []*workflow.Workflow
	for _, top := range tops {
		if top != nil {
			files = append(files, top.Files()...)
		}
	}
	asked := *request
	if sweeps {
		asked.Confidence = adapt.Medium
	}
	if descriptions := asked.Undecided(files...); descriptions != nil {
		ctx, cancel := context.WithTimeout(context.Background(), adapt.Timeout)
		defer cancel()
		request.Similarity, err = f.endpoint.Cosines(ctx, request.Prompt, descriptions)
	}
	return err
}
