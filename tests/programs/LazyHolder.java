public class LazyHolder {
    private final int answer;

    private LazyHolder() {
        System.out.println("made by " + Thread.currentThread().getName());
        answer = 42;
    }

    private static class Holder {
        static final LazyHolder INSTANCE = new LazyHolder();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> System.out.println(Holder.INSTANCE.answer), "other");
        other.start();
        System.out.println(Holder.INSTANCE.answer);
    }
}
