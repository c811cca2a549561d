public class Singleton {
    private static Singleton instance;

    private Singleton() {}

    static Singleton get() {
        if (instance == null) {
            instance = new Singleton();
        }
        return instance;
    }

    public static void main(String[] args) throws InterruptedException {
        Singleton[] seen = new Singleton[1];
        Thread other = new Thread(() -> seen[0] = get());
        other.start();
        Singleton mine = get();
        other.join();
        assert mine == seen[0];
    }
}
