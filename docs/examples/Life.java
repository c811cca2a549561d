// Life with a thread for each cell. Run it: java docs/examples/Life.java

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class Life {
    static final int SIDE = 20;
    static final int CELLS = SIDE * SIDE;

    /** What a cell can find in its inbox. */
    enum Message { COUNT, LIVE_NEIGHBOUR, DEAD_NEIGHBOUR, COMMIT, STOP }

    /** What a cell sends to the coordinator, once in each phase. */
    record Report(int number, boolean alive) {}

    static class Cell implements Runnable {
        final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();
        final List<BlockingQueue<Message>> neighbours = new ArrayList<>();
        private final BlockingQueue<Report> coordinator;
        private final int number;
        // Only this cell's thread uses it, so it needs no lock.
        private boolean alive;

        Cell(int number, boolean alive, BlockingQueue<Report> coordinator) {
            this.number = number;
            this.alive = alive;
            this.coordinator = coordinator;
        }

        @Override
        public void run() {
            try {
                takeMessages();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        private void takeMessages() throws InterruptedException {
            // A quick neighbour's state can come before our own COUNT. So we
            // wait for all of these messages, and take them in any order.
            int messagesToCount = neighbours.size() + 1;
            int awaited = messagesToCount;
            int liveNeighbours = 0;
            while (true) {
                switch (inbox.take()) {
                    case COUNT -> {
                        for (BlockingQueue<Message> neighbour : neighbours) {
                            neighbour.put(alive ? Message.LIVE_NEIGHBOUR : Message.DEAD_NEIGHBOUR);
                        }
                        awaited--;
                    }
                    case LIVE_NEIGHBOUR -> {
                        liveNeighbours++;
                        awaited--;
                    }
                    case DEAD_NEIGHBOUR -> awaited--;
                    case COMMIT -> {
                        alive = (alive && liveNeighbours == 2) || liveNeighbours == 3;
                        // Reset now. At the next COUNT, states may have come already.
                        liveNeighbours = 0;
                        awaited = messagesToCount;
                        coordinator.put(new Report(number, alive));
                    }
                    case STOP -> {
                        return;
                    }
                }
                if (awaited == 0) {
                    coordinator.put(new Report(number, alive));
                }
            }
        }
    }

    /** Starts the cells, and then is their coordinator. */
    static void run(boolean[] board, int generations) throws InterruptedException {
        BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
        // Every inbox must exist before a cell can be given its neighbours'.
        List<Cell> cells = new ArrayList<>();
        for (int number = 0; number < CELLS; number++) {
            cells.add(new Cell(number, board[number], reports));
        }
        List<Thread> threads = new ArrayList<>();
        for (Cell cell : cells) {
            for (Cell other : cells) {
                if (areNeighbours(cell.number, other.number)) {
                    cell.neighbours.add(other.inbox);
                }
            }
            // All that we did before start() happens-before all that the thread does.
            Thread thread = new Thread(cell);
            thread.start();
            threads.add(thread);
        }

        print(board);
        for (int generation = 0; generation < generations; generation++) {
            for (Message order : List.of(Message.COUNT, Message.COMMIT)) {
                for (Cell cell : cells) {
                    cell.inbox.put(order);
                }
                // The barrier: no new order until every cell has reported. Without
                // it, a cell could commit before it has heard all its neighbours.
                for (int received = 0; received < CELLS; received++) {
                    Report report = reports.take();
                    board[report.number()] = report.alive();
                }
            }
            print(board);
        }

        for (int number = 0; number < CELLS; number++) {
            cells.get(number).inbox.put(Message.STOP);
            threads.get(number).join();
        }
    }

    /** Cells are numbered row by row. */
    static boolean areNeighbours(int one, int other) {
        int rowsApart = Math.abs(one / SIDE - other / SIDE);
        int columnsApart = Math.abs(one % SIDE - other % SIDE);
        return one != other && rowsApart <= 1 && columnsApart <= 1;
    }

    static void print(boolean[] board) {
        StringBuilder text = new StringBuilder();
        for (int number = 0; number < CELLS; number++) {
            text.append(board[number] ? 'X' : 'O');
            if (number % SIDE == SIDE - 1) {
                text.append('\n');
            }
        }
        System.out.println(text);
    }

    public static void main(String[] arguments) throws InterruptedException {
        boolean[] board = new boolean[CELLS];
        // The R-pentomino: five cells that keep changing for a long time.
        for (int[] place : new int[][] {{9, 10}, {9, 11}, {10, 9}, {10, 10}, {11, 10}}) {
            board[place[0] * SIDE + place[1]] = true;
        }
        run(board, 50);
    }
}
