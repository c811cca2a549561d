import java.util.ArrayList;
import java.util.List;

public class SharedList {
    public static void main(String[] args) throws InterruptedException {
        List<Integer> squares = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 1; i <= 2; i++) {
            int n = i;
            threads.add(new Thread(() -> squares.add(n * n)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(squares);
    }
}
