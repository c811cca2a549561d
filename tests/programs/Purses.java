public class Purses {
    static class Purse {
        private long coins;

        Purse(long coins) { this.coins = coins; }

        synchronized void receive(long amount) { coins += amount; }

        synchronized void pay(Purse other, long amount) {
            coins -= amount;
            other.receive(amount);
        }
    }

    static void payEachOther(Purse a, Purse b) {
        new Thread(() -> a.pay(b, 5)).start();
        new Thread(() -> b.pay(a, 7)).start();
    }

    public static void main(String[] args) {
        payEachOther(new Purse(10), new Purse(20));
    }
}
