import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;

public class Impatient {
    public static void main(String[] args) throws InterruptedException {
        ArrayBlockingQueue<Integer> answers = new ArrayBlockingQueue<>(1);
        new Thread(() -> answers.offer(42)).start();
        int answer = answers.poll(2, TimeUnit.SECONDS);
        System.out.println(answer);
    }
}
