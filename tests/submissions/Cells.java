import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** A new thread for each cell, in every generation. Usage: java Cells BOARD GENERATIONS */
public class Cells {
    static char[][] grid;
    static char[][] next;

    static void compute(int row, int column) {
        int count = 0;
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = column - 1; c <= column + 1; c++) {
                boolean inside = r >= 0 && r < grid.length && c >= 0 && c < grid[0].length;
                if (inside && (r != row || c != column) && grid[r][c] == 'X') {
                    count++;
                }
            }
        }
        next[row][column] = count == 3 || (count == 2 && grid[row][column] == 'X') ? 'X' : 'O';
    }

    static void step() throws InterruptedException {
        CountDownLatch finished = new CountDownLatch(grid.length * grid[0].length);
        List<Thread> threads = new ArrayList<>();
        for (int r = 0; r < grid.length; r++) {
            for (int c = 0; c < grid[0].length; c++) {
                int row = r;
                int column = c;
                Thread thread = new Thread(() -> { compute(row, column); finished.countDown(); });
                threads.add(thread);
                thread.start();
            }
        }
        for (Thread thread : threads) { thread.join(); }
        char[][] old = grid; grid = next; next = old;
    }

    static char[][] read(String name) throws IOException {
        return Files.readAllLines(Path.of(name)).stream().map(String::toCharArray).toArray(char[][]::new);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        grid = read(args[0]);
        next = read(args[0]);
        for (int generation = 0; generation < Integer.parseInt(args[1]); generation++) {
            step();
        }
        for (char[] row : grid) {
            System.out.println(row);
        }
    }
}
