public class SleepToWait {
    static volatile String result;

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> result = "done").start();
        Thread.sleep(1000);
        System.out.println(result.length());
    }
}
