import java.util.LinkedList;
import java.util.List;

public class Listeners {
    private final List<String> names = new LinkedList<>(List.of("a", "b"));

    synchronized void add(String name) { names.add(name); }

    void tellAll() {
        for (String name : names) System.out.println(name);
    }

    public static void main(String[] args) {
        Listeners listeners = new Listeners();
        new Thread(() -> listeners.add("c")).start();
        listeners.tellAll();
    }
}
