import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A Life cell. Fill in the three handlers, and add any fields that you need. Then:
 *
 * <pre>threadlife lab own-cell --run 'java Cell.java'</pre>
 *
 * Standard output is for the protocol, so print your own notes to System.err.
 */
public class Cell {
    private boolean alive;
    /** Directions, such as "N" and "SW". At an edge there are fewer than eight, or none. */
    private final List<String> neighbours;
    // TODO: what a cell must remember

    Cell(boolean alive, List<String> neighbours) {
        this.alive = alive;
        this.neighbours = neighbours;
    }

    /** The coordinator says to count. Send your state to each neighbour. */
    void onCount() {
        // TODO: count
    }

    /** A neighbour's state. Once you have been told to count and have all, send the tally. */
    void onState(String direction, boolean neighbourIsAlive) {
        // TODO: state
    }

    /** Every cell has counted. Apply the rule, and send your new state. */
    void onCommit() {
        // TODO: commit
    }

    static void sendState(String direction, boolean alive) {
        System.out.println("state " + direction + (alive ? " live" : " dead"));
    }

    static void sendCounted(int liveNeighbours) {
        System.out.println("counted " + liveNeighbours);
    }

    static void sendCommitted(boolean alive) {
        System.out.println("committed" + (alive ? " live" : " dead"));
    }

    public static void main(String[] args) throws IOException {
        Map<String, Cell> cells = new HashMap<>();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<String> words = List.of(line.split(" "));
            String kind = words.get(0);
            String name = words.get(1);
            if (kind.equals("new")) {
                boolean alive = words.get(2).equals("live");
                cells.put(name, new Cell(alive, words.subList(3, words.size())));
            } else if (kind.equals("count")) {
                cells.get(name).onCount();
            } else if (kind.equals("state")) {
                cells.get(name).onState(words.get(2), words.get(3).equals("live"));
            } else if (kind.equals("commit")) {
                cells.get(name).onCommit();
            }
            System.out.println("done");
            System.out.flush();
        }
    }
}
