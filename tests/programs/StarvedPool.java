import java.util.concurrent.*;

public class StarvedPool {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<String> page = pool.submit(() -> {
            Future<String> header = pool.submit(() -> "header");
            return header.get() + " body";
        });
        System.out.println(page.get());
        pool.shutdown();
    }
}
