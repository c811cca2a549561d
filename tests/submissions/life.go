// Usage: life rows BOARD GENERATIONS, with a goroutine for each row.
package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"sync"
)

var grid, next [][]byte

func compute(row int) {
	for column := range grid[row] {
		count := 0
		for r := row - 1; r <= row+1; r++ {
			for c := column - 1; c <= column+1; c++ {
				if r >= 0 && r < len(grid) && c >= 0 && c < len(grid[r]) && grid[r][c] == 'X' {
					count++
				}
			}
		}
		next[row][column] = 'O'
		if count == 3 || (count == 4 && grid[row][column] == 'X') {
			next[row][column] = 'X'
		}
	}
}

func read() [][]byte {
	text, _ := os.ReadFile(os.Args[2])
	return bytes.Fields(text)
}

func main() {
	grid, next = read(), read()
	generations, _ := strconv.Atoi(os.Args[3])
	for generation := 0; generation < generations; generation++ {
		var done sync.WaitGroup
		done.Add(len(grid))
		for row := range grid {
			go func(row int) { compute(row); done.Done() }(row)
		}
		done.Wait()
		grid, next = next, grid
	}
	fmt.Println(string(bytes.Join(grid, []byte("\n"))))
}
