public class EagerStart {
    static {
        Thread greeter = new Thread(() -> System.out.println("hello"));
        greeter.start();
        try {
            greeter.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        System.out.println("done");
    }
}
