public class WrongMonitor {
    private final Object lock = new Object();
    private boolean isOpen;

    void open() {
        synchronized (lock) {
            isOpen = true;
            notifyAll();
        }
    }

    public static void main(String[] args) {
        new WrongMonitor().open();
    }
}
