public class StartTwice {
    public static void main(String[] args) {
        Thread hello = new Thread(() -> System.out.println("hello from " + Thread.currentThread().getName()));
        hello.run();
        hello.start();
        hello.start();
    }
}
