package main

import "os"

// secrets are the credentials that wfc takes from its environment.
type secrets struct {
	bearerToken, embeddingsKey string
}

// takeSecrets removes them from the environment, so that no child gets them: not a server, git or the process that runs scripts.
func takeSecrets() secrets {
	take := func(name string) string {
		defer os.Unsetenv(name)
		return os.Getenv(name)
	}
	return secrets{bearerToken: take("WFC_BEARER_TOKEN"), embeddingsKey: take("WFC_EMBEDDINGS_KEY")}
}
