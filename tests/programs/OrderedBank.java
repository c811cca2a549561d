package bank.transfers;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public final class OrderedBank {
    private static final class Account {
        private static int nextId = 1;
        final int id = nextId++;
        final Lock lock = new ReentrantLock(true);
        long balance = 3_000_000_000L;
    }

    @SuppressWarnings("serial")
    static class TooPoorException extends Exception {
        TooPoorException(int id) { super("account " + id + " is too poor"); }
    }

    static void transfer(Account from, Account to, long amount) throws TooPoorException {
        Account first = from.id < to.id ? from : to;
        Account second = first == from ? to : from;
        first.lock.lock();
        try {
            second.lock.lock();
            try {
                if (from.balance < amount) throw new TooPoorException(from.id);
                from.balance -= amount;
                to.balance += amount;
            } finally {
                second.lock.unlock();
            }
        } finally {
            first.lock.unlock();
        }
    }

    static Thread mover(Account from, Account to, long amount) {
        return new Thread(new Runnable() {
            @Override
            public void run() {
                try {
                    transfer(from, to, amount);
                } catch (TooPoorException | IllegalArgumentException e) {
                    System.out.println(e.getMessage());
                }
            }
        });
    }

    public static void main(String[] args) throws Exception {
        var a = new Account();
        var b = new Account();
        Thread[] movers = {mover(a, b, 4_000_000_000L), mover(b, a, 1_000_000_000L)};
        for (Thread t : movers) t.start();
        for (Thread t : movers) t.join();
        System.out.printf("%d %d%n", a.balance, b.balance);
    }
}
