public class EscapingThis implements Runnable {
    private final int size;

    EscapingThis() {
        new Thread(this).start();
        size = 10;
    }

    public void run() {
        System.out.println(100 / size);
    }

    public static void main(String[] args) {
        new EscapingThis();
    }
}
