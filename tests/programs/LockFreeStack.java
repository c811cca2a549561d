import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

public class LockFreeStack<E> {
    private static class Node<E> {
        final E item;
        Node<E> next;

        Node(E item) { this.item = item; }
    }

    private final AtomicReference<Node<E>> top = new AtomicReference<>();

    public void push(E item) {
        Node<E> node = new Node<>(item);
        do {
            node.next = top.get();
        } while (!top.compareAndSet(node.next, node));
    }

    public E pop() {
        for (;;) {
            Node<E> old = top.get();
            if (old == null) return null;
            if (top.compareAndSet(old, old.next)) return old.item;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        LockFreeStack<Integer> stack = new LockFreeStack<>();
        AtomicLong sum = new AtomicLong();
        Thread other = new Thread(() -> {
            stack.push(1000);
            sum.getAndAdd(stack.pop());
        });
        other.start();
        stack.push(2);
        sum.addAndGet(stack.pop());
        other.join();
        System.out.println(sum + " " + stack.pop());
    }
}
