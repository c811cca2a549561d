import java.util.concurrent.atomic.AtomicBoolean;

public class Heartbeat {
    public static void main(String[] args) {
        AtomicBoolean hasBeaten = new AtomicBoolean();
        Thread heart = new Thread(() -> {
            while (true) {
                hasBeaten.set(true);
                Thread.yield();
            }
        });
        heart.setDaemon(true);
        heart.start();
        while (!hasBeaten.get()) Thread.onSpinWait();
        System.out.println(heart.isDaemon() + " " + heart.isAlive());
    }
}
