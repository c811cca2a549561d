import java.util.Random;
import java.util.concurrent.Semaphore;

public class Diners {
    static final int N = 3;
    static final Semaphore[] FORKS = new Semaphore[N];

    static {
        for (int i = 0; i < N; i++) FORKS[i] = new Semaphore(1, true);
    }

    static class Diner extends Thread {
        private final Random random = new Random();
        private final int first, second;

        Diner(int seat) {
            super("Diner-" + seat);
            first = Math.min(seat, (seat + 1) % N);
            second = Math.max(seat, (seat + 1) % N);
        }

        @Override
        public void run() {
            while (true) {
                try {
                    sleep(random.nextInt(1000));
                    FORKS[first].acquire();
                    FORKS[second].acquireUninterruptibly();
                    System.out.println(getName() + " eats");
                    Thread.sleep((long) (Math.random() * 100));
                    FORKS[second].release();
                    FORKS[first].release();
                } catch (InterruptedException e) {
                    break;
                }
            }
        }
    }

    public static void main(String[] args) {
        for (int seat = 0; seat < N; seat++) new Diner(seat).start();
    }
}
