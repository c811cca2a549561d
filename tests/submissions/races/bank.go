// Small programs with no board. The argument names the one to run.
package main

import (
	"os"
	"sync"
	"time"
)

var balance int
var guard sync.Mutex

func work(name string, done *sync.WaitGroup) {
	switch name {
	case "right":
		guard.Lock()
		balance++
		guard.Unlock()
	case "race":
		balance += 1
	case "no-sender":
		<-make(chan int)
	case "panics":
		panic("overdrawn")
	case "for-ever":
		for {
			time.Sleep(50 * time.Millisecond)
			guard.Lock()
			balance++
			guard.Unlock()
		}
	}
	done.Done()
}

func main() {
	var done sync.WaitGroup
	done.Add(2)
	go work(os.Args[1], &done)
	go work(os.Args[1], &done)
	done.Wait()
}
