import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;

abstract class Hand extends Thread {
    protected final Queue<Integer> belt;

    Hand(String name, Queue<Integer> belt) {
        super(name);
        this.belt = belt;
    }

    abstract void act() throws InterruptedException;

    @Override
    public final void run() {
        try {
            synchronized (belt) {
                act();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    String describe() { return getName(); }
}

class Maker extends Hand {
    Maker(Queue<Integer> belt) { super("maker", belt); }

    @Override
    void act() {
        belt.offer(500);
        belt.notifyAll();
    }
}

class Packer extends Hand {
    Packer(Queue<Integer> belt) { super("packer", belt); }

    @Override
    void act() throws InterruptedException {
        while (belt.isEmpty()) belt.wait();
        Integer part = belt.poll(), alike = 500;
        System.out.println(describe() + ": " + (part == alike) + " " + part.equals(alike));
    }

    @Override
    String describe() { return "the " + super.describe(); }
}

public class Workshop {
    public static void main(String[] args) {
        Deque<Integer> belt = new ArrayDeque<>();
        for (Hand hand : new Hand[] {new Packer(belt), new Maker(belt)}) hand.start();
    }
}
