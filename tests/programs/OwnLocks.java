public class OwnLocks extends Thread {
    static int visits;

    // Each thread is its own monitor, so this keeps no one out.
    synchronized void visit() {
        int seen = visits;
        visits = seen + 1;
    }

    @Override
    public void run() {
        visit();
    }

    public static void main(String[] args) throws InterruptedException {
        OwnLocks a = new OwnLocks(), b = new OwnLocks();
        a.start();
        b.start();
        a.join();
        b.join();
        assert visits == 2 : "visits = " + visits;
    }
}
