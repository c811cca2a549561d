package life;

import java.nio.file.Files;
import java.nio.file.Path;

/** Usage: Bands BOARD GENERATIONS ROWS COLUMNS THREADS, with a band of rows for each thread. */
public final class Bands {
    private static boolean[] grid = new boolean[1600];
    private static boolean[] next = new boolean[1600];
    private static int rows;
    private static int columns;
    private static int threads;

    private Bands() {}

    private static boolean isLive(int row, int column) {
        return row >= 0 && row < rows && column >= 0 && column < columns && grid[row * columns + column];
    }

    private static void work(int number) {
        for (int row = number * rows / threads; row < (number + 1) * rows / threads; row++) {
            for (int column = 0; column < columns; column++) {
                int count = 0;
                for (int i = 0; i < 9; i++) {
                    count += i != 4 && isLive(row + i / 3 - 1, column + i % 3 - 1) ? 1 : 0;
                }
                next[row * columns + column] = count == 3 || (count == 2 && isLive(row, column));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String marks = Files.readString(Path.of(args[0])).replace("\n", "");
        int generations = Integer.parseInt(args[1]);
        rows = Integer.parseInt(args[2]);
        columns = Integer.parseInt(args[3]);
        threads = Integer.parseInt(args[4]);
        for (int i = 0; i < rows * columns; i++) {
            grid[i] = marks.charAt(i) == 'X';
        }
        for (int generation = 0; generation < generations; generation++) {
            Thread[] workers = new Thread[threads];
            for (int i = 0; i < threads; i++) {
                int number = i;
                workers[i] = new Thread(() -> work(number));
                workers[i].start();
            }
            for (Thread worker : workers) {
                worker.join();
            }
            boolean[] old = grid;
            grid = next;
            next = old;
        }
        for (int i = 0; i < rows * columns; i++) {
            System.out.print((grid[i] ? "X" : "O") + ((i + 1) % columns == 0 ? "\n" : ""));
        }
    }
}
