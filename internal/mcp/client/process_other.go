//go:build !unix

package client

import (
	"os"
	"os/exec"
	"strconv"
)

func ownGroup(*exec.Cmd) {}

func signalGroup(leader *os.Process, kill bool) {
	if !kill { // the leader is still there, so Windows can find its descendants
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	}
	_ = leader.Kill()
}
