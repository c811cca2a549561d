import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class ForgottenPool {
    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.execute(() -> System.out.println("one"));
        pool.submit(() -> System.out.println("two"));
    }
}
