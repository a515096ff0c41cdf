package lsp

import "syscall"

func isRunning(id int) bool {
	process, err := syscall.OpenProcess(syscall.SYNCHRONIZE, false, uint32(id))
	if err != nil {
		return false
	}
	defer syscall.CloseHandle(process)
	state, _ := syscall.WaitForSingleObject(process, 0)
	return state == syscall.WAIT_TIMEOUT
}
