public class BoxedLock implements Runnable {
    static Integer count = 0;

    public void run() {
        for (int i = 0; i < 2; i++) {
            synchronized (count) {
                count++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread a = new Thread(new BoxedLock()), b = new Thread(new BoxedLock());
        a.start();
        b.start();
        a.join();
        b.join();
        assert count == 4;
    }
}
