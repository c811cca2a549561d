public class MissedSignal {
    public static void main(String[] args) throws InterruptedException {
        Summer summer = new Summer();
        summer.start();
        synchronized (summer.bell) {
            summer.bell.wait();
        }
        System.out.println("Total is: " + summer.total);
    }
}

class Summer extends Thread {
    final Object bell = new Object();
    int total;

    @Override
    public void run() {
        synchronized (bell) {
            for (int i = 0; i < 100; i++) total += i;
            bell.notify();
        }
    }
}
